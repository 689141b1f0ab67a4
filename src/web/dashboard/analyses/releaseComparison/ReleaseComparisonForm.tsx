import type { ReactNode } from 'react';
import { AnnotationsField } from '../../forms/matrixFields.js';
import { RunForm } from '../../forms/RunForm.js';
import { lacksSource, useUsualSource } from '../../forms/sourceFields.js';
import { type Start, WithStart } from '../../forms/WithStart.js';
import { StartReleaseComparisonDocument } from '../../generated/operations.js';
import { oldestFirst, useCatalog } from '../../start/useCatalog.js';
import { EnrichmentFields } from '../enrichment/EnrichmentForm.js';

function Form({ groups, annotations }: Start): ReactNode {
  const sets = oldestFirst(useCatalog());
  const taxon = sets.find(({ name }) => name === annotations)?.taxon;
  const [before, after = before] = sets.flatMap((set) => (set.taxon === taxon ? set.name : [])).slice(-2);
  return (
    <RunForm
      query={StartReleaseComparisonDocument}
      initial={{ source: useUsualSource(groups), before, after }}
      groupsOf={({ source }) => source.groups}
      lacks={(input) =>
        input.before === input.after ? 'This needs two annotation sets of one organism.' : lacksSource(input.source)
      }
    >
      {(field) => (
        <EnrichmentFields source={field('source')} settings={field('settings')} groups={groups}>
          <AnnotationsField label="Older annotations" bind={field('before')} />
          <AnnotationsField label="Newer annotations" bind={field('after')} />
        </EnrichmentFields>
      )}
    </RunForm>
  );
}

export const ReleaseComparisonForm = (): ReactNode => <WithStart Form={Form} />;
