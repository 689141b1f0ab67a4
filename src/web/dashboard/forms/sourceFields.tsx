import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import type { EnrichmentSource, GeneListInput, GeneScoreInput, GroupsInput } from '../generated/operations.js';
import { Card } from '../parts/Card.js';
import { Picker } from '../parts/Picker.js';
import { useCatalog } from '../start/useCatalog.js';
import { type Binding, fieldsOf } from './Binding.js';
import { ListField, SelectField } from './fields.js';
import { GroupFields } from './groupFields.js';
import { ScoreFields } from './ScoreFields.js';
import { lacksGroups } from './startingPoints.js';

export function lacksSource({ groups, list, scores }: EnrichmentSource): string | false {
  if (groups) return lacksGroups(groups);
  if (list) return list.genes.length === 0 && 'Paste your genes.';
  return scores?.length === 0 && 'Choose a table of results, and its columns of genes and p-values.';
}

export const groupsBinding = (source: Binding<EnrichmentSource>): Binding<GroupsInput> => ({
  value: source.value.groups!,
  set: (groups) => source.set({ groups }),
});

function ListFields({ bind, children }: { bind: Binding<GeneListInput>; children: ReactNode }): ReactNode {
  const list = bind.value;
  const datasets = new Map(useCatalog().datasets.map(({ name }) => [name, `The genes of ${name}`]));
  return (
    <div className="fields">
      <ListField
        label="Genes"
        required
        bind={{
          value: list.genes.length > 0 ? list.genes : undefined,
          set: (genes) => bind.set({ ...list, genes: genes ?? [] }),
        }}
        hint="Symbols or accessions of the genes that you selected. For a whole table, choose “Results of DESeq2, limma or edgeR”."
      />
      {children}
      <SelectField
        label="Background"
        options={datasets}
        none="The list below, else all annotated genes"
        bind={{
          value: list.universeFrom?.dataset,
          set: (dataset) => bind.set({ genes: list.genes, universeFrom: dataset ? { dataset } : undefined }),
        }}
        hint="The genes that could have been on your list. Too wide a background finds terms that are not there."
      />
      {!list.universeFrom && <ListField label="Background genes" bind={fieldsOf(bind)('universe')} />}
    </div>
  );
}

/** Where an enrichment's genes come from. `groups` is what to start from, if there is a dataset. */
export function SourceFields({
  bind,
  groups,
  children,
}: {
  bind: Binding<EnrichmentSource>;
  groups?: GroupsInput;
  children: ReactNode;
}): ReactNode {
  const { list, scores, results } = bind.value;
  const imported = useCatalog().importedResults.map(({ name }) => name);
  const kind = list ? 'list' : scores ? 'scores' : results ? 'results' : 'groups';
  const fresh = {
    groups: { groups: groups! },
    results: { results: imported[0] },
    list: { list: { genes: [] } },
    scores: { scores: [] as GeneScoreInput[] },
  };
  const options = {
    ...(groups && { groups: 'Groups of a dataset' }),
    ...(imported.length > 0 && { results: 'Imported results' }),
    list: 'A list of genes',
    scores: 'Results of DESeq2, limma or edgeR',
  };
  return (
    <Card
      title="Genes"
      actions={
        <Picker<typeof kind> label="From" options={options} value={kind} onChange={(other) => bind.set(fresh[other])} />
      }
    >
      {kind === 'groups' && (
        <GroupFields bind={groupsBinding(bind)} asks>
          {children}
        </GroupFields>
      )}
      {results && (
        <div className="fields">
          <SelectField
            label="Results"
            options={imported}
            bind={{ value: results, set: (name) => bind.set({ results: name! }) }}
          />
          {children}
        </div>
      )}
      {list && (
        <ListFields bind={{ value: list, set: (changed) => bind.set({ list: changed }) }}>{children}</ListFields>
      )}
      {scores && (
        <ScoreFields scores={scores} onChange={(changed) => bind.set({ scores: changed })}>
          {children}
        </ScoreFields>
      )}
    </Card>
  );
}

/** The source that a new form starts with: the imported results in its address, else groups, else whatever there is. */
export function useUsualSource(groups?: GroupsInput): EnrichmentSource {
  const named = useSearchParams()[0].get('results');
  const results = useCatalog().importedResults.at(0)?.name;
  if (named) return { results: named };
  return groups ? { groups } : results ? { results } : { list: { genes: [] } };
}
