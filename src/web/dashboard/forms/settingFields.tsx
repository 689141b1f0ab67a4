import type { ReactNode } from 'react';
import type { EnrichmentSettings, EvidenceFilter, TrainingInput } from '../generated/operations.js';
import { useCatalog } from '../start/useCatalog.js';
import { inputFields, type Optional } from './Binding.js';
import { CheckField, ChipsField, NumberField, SelectField } from './fields.js';

const EVIDENCE = new Map<string, EvidenceFilter>([
  ['All but electronic (IEA)', { exclude: ['IEA'] }],
  ['Experimental only', { only: ['EXP', 'HDA', 'HEP', 'HGI', 'HMP', 'HTP', 'IDA', 'IEP', 'IGI', 'IMP', 'IPI'] }],
]);

export function EvidenceField({ bind }: { bind: Optional<EvidenceFilter> }): ReactNode {
  const codes = ({ only, exclude }: EvidenceFilter): string =>
    only ? `Only ${only.join(', ')}` : `All but ${exclude.join(', ')}`;
  const current = bind.value && codes(bind.value);
  const options = new Map([...EVIDENCE].map(([name, filter]) => [codes(filter), name]));
  if (current && !options.has(current)) options.set(current, current);
  const set = (chosen?: string | null): void =>
    bind.set([...EVIDENCE.values()].find((filter) => codes(filter) === chosen));
  return <SelectField label="Evidence" options={options} none="All annotations" bind={{ value: current, set }} />;
}

export function EnrichmentSettingFields({ bind }: { bind: Optional<EnrichmentSettings> }): ReactNode {
  const field = inputFields(bind, 'EnrichmentSettings');
  const collections = useCatalog().collections.map(({ name }) => name);
  return (
    <>
      <h3>Which genes are selected</h3>
      <NumberField label="Gene threshold" bind={field('geneThreshold')} hint="A selected gene has q below this." />
      <NumberField
        label="Largest share selected"
        bind={field('maxSelectedFraction')}
        hint="If nearly all genes are selected, no term can stand out."
      />
      <SelectField
        label="Direction"
        options={{ ANY: 'Higher or lower', UP: 'Higher only', DOWN: 'Lower only' }}
        bind={field('regulation')}
      />
      <h3>Which terms are retained</h3>
      <SelectField
        label="Algorithm"
        options={{
          CLASSIC: 'Each term by itself',
          ELIM: 'elim: favour specific terms',
          WEIGHT01: 'weight01: only specific terms',
        }}
        bind={field('algorithm')}
      />
      <NumberField label="Term threshold" bind={field('termThreshold')} />
      <SelectField
        label="Correction"
        options={{ BENJAMINI_HOCHBERG: 'Benjamini–Hochberg', NONE: 'None' }}
        bind={field('termCorrection')}
      />
      <CheckField
        label="Match genes by precision"
        bind={field('matchGenes')}
        hint="Otherwise terms of well-measured genes look enriched whichever genes change."
      />
      <NumberField label="Smallest term" bind={field('minTermSize')} hint="In genes." />
      <NumberField label="Largest term" none="Any" bind={field('maxTermSize')} hint="In genes." />
      <CheckField
        label="Test shifts too"
        bind={field('shifts')}
        hint="Whether all of a term's genes move up or down, significant or not."
      />
      <NumberField label="Similarity for grouping" bind={field('groupingSimilarity')} />
      <EvidenceField bind={field('evidence')} />
      <CheckField label="Follow “regulates” relations" bind={field('includeRegulates')} hint="As topGO does." />
      {collections.length > 0 && (
        <ChipsField label="Also test the sets of" options={collections} bind={field('collections')} />
      )}
    </>
  );
}

export function TrainingFields({ bind }: { bind: Optional<TrainingInput> }): ReactNode {
  const field = inputFields(bind, 'TrainingInput');
  const forest = inputFields(field('forest'), 'ForestInput');
  const evaluation = bind.value?.evaluation;
  return (
    <>
      <h3>How accuracy is measured</h3>
      <SelectField
        label="Method"
        options={{ HOLDOUT: 'On held-out samples', CROSS_VALIDATION: 'By cross-validation' }}
        none="The one that suits the study's size"
        bind={{
          value: evaluation,
          set: (method) => bind.set({ ...bind.value, evaluation: method, repeats: undefined, testSamples: undefined }),
        }}
      />
      {evaluation !== 'CROSS_VALIDATION' && <NumberField label="Share held out" bind={field('testFraction')} />}
      {evaluation !== 'HOLDOUT' && (
        <NumberField label="Repeats" none="Automatic" bind={field('repeats')} hint="Of the 5-fold cross-validation." />
      )}
      <NumberField label="Seed" bind={field('seed')} />
      <h3>Forest</h3>
      <NumberField
        label="Tuning trials"
        bind={field('tuningTrials')}
        hint="Searches for better settings than those below. Slow."
      />
      <NumberField label="Trees" none="Automatic" bind={forest('trees')} />
      <NumberField label="Depth" none="Automatic" bind={forest('maxDepth')} />
      <NumberField label="Samples to split a node" none="Automatic" bind={forest('minSamplesSplit')} />
      <NumberField label="Samples per leaf" none="Automatic" bind={forest('minSamplesLeaf')} />
      <NumberField label="Share of genes tried" none="Automatic" bind={forest('maxFeatures')} />
      <SelectField
        label="Criterion"
        options={{ ENTROPY: 'Entropy', GINI: 'Gini' }}
        bind={{ ...forest('criterion'), usual: 'ENTROPY' }}
      />
      <CheckField label="Bootstrap" bind={{ ...forest('bootstrap'), usual: true }} />
    </>
  );
}
