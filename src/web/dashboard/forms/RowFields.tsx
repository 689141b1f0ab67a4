import { createContext, type ReactNode, use } from 'react';
import { ASPECT_NAMES } from '../figures/palette.js';
import type { Analysis, MatrixInput, ScoresInput } from '../generated/operations.js';
import { useCatalog, usualAnnotations } from '../start/useCatalog.js';
import { type Binding, fieldsOf, inputFields } from './Binding.js';
import { NumberField, SelectField } from './fields.js';
import { SetsField } from './SetsField.js';

/** The analysis whose form is shown. */
export const FormAnalysis = createContext<Analysis | null>(null);

/** The others group genes by term or match them by name, which scores do not allow. */
const OF_SCORES = new Set<Analysis | null>(['QUALITY', 'DIFFERENTIAL_EXPRESSION', 'BICLUSTERING', 'CLASSIFICATION']);

type Rows = 'genes' | 'terms' | 'collection' | 'sets';

function rowsOf(scores?: ScoresInput | null): Rows {
  if (!scores) return 'genes';
  return scores.collection ? 'collection' : scores.setsFrom != null ? 'sets' : 'terms';
}

function ScoredSetFields({ bind }: { bind: Binding<ScoresInput> }): ReactNode {
  const { annotationSets, collections } = useCatalog();
  const field = inputFields(bind, 'ScoresInput');
  const rows = rowsOf(bind.value);
  return (
    <>
      {rows === 'terms' && <SelectField label="Aspect" options={ASPECT_NAMES} none="All" bind={field('aspect')} />}
      {rows === 'collection' && (
        <SelectField label="Collection" options={collections.map(({ name }) => name)} bind={field('collection')} />
      )}
      {rows === 'sets' && (
        <SetsField label="Sets of" bind={{ value: bind.value.setsFrom!, set: (id) => field('setsFrom').set(id) }} />
      )}
      <SelectField
        label="Genes known by"
        options={annotationSets.map(({ name }) => name)}
        bind={field('annotations')}
      />
      <NumberField label="Fewest genes in a set" bind={field('minGenes')} />
      <NumberField label="Most genes in a set" bind={field('maxGenes')} />
    </>
  );
}

export function OrthologuesField({ bind }: { bind: Binding<string | null | undefined> }): ReactNode {
  const names = useCatalog().orthologues.map(({ name }) => name);
  const hint = 'For data of another organism than that of the annotations.';
  return (
    names.length > 0 && (
      <SelectField label="Orthologues" options={names} none="None: the same organism" {...{ bind, hint }} />
    )
  );
}

/** What a matrix's rows stand for: its genes, their orthologues, or the scores of gene sets. */
export function RowFields({ bind }: { bind: Binding<MatrixInput> }): ReactNode {
  const catalog = useCatalog();
  const isScorable = OF_SCORES.has(use(FormAnalysis));
  const field = fieldsOf(bind);
  const { scores } = bind.value;
  const annotations = scores?.annotations ?? usualAnnotations(catalog);
  const collection = catalog.collections.at(0)?.name;
  const options = {
    genes: 'Genes',
    terms: 'Scores of GO terms',
    ...(collection && { collection: 'Scores of imported gene sets' }),
    sets: 'Scores of subclasses or biclusters',
  };
  function choose(rows?: Rows | null): void {
    const sets = {
      terms: { aspect: 'BIOLOGICAL_PROCESS' as const },
      collection: { collection },
      sets: { setsFrom: '' },
    };
    field('scores').set(rows && rows !== 'genes' ? { annotations: annotations!, ...sets[rows] } : undefined);
  }
  return (
    <>
      <OrthologuesField bind={field('orthologues')} />
      {isScorable && annotations && (
        <SelectField<Rows>
          label="Analyse"
          options={options}
          bind={{ value: rowsOf(scores), set: choose }}
          hint={scores && 'A set’s score is how high its genes rank within a sample.'}
        />
      )}
      {scores && <ScoredSetFields bind={{ value: scores, set: (changed) => field('scores').set(changed) }} />}
    </>
  );
}
