import type { ReactNode } from 'react';
import { AnnotationsField } from '../../forms/matrixFields.js';
import { RunForm } from '../../forms/RunForm.js';
import { lacksSource } from '../../forms/sourceFields.js';
import { useStartingPoint } from '../../forms/startingPoints.js';
import { StartReleaseComparisonDocument } from '../../generated/operations.js';
import { oldestFirst, useCatalog } from '../../start/useCatalog.js';
import { EnrichmentFields } from '../enrichment/EnrichmentForm.js';

export function ReleaseComparisonForm(): ReactNode {
  const { groups, annotations } = useStartingPoint();
  const sets = oldestFirst(useCatalog());
  const taxon = sets.find(({ name }) => name === annotations)?.taxon;
  const [before, after = before] = sets.flatMap((set) => (set.taxon === taxon ? set.name : [])).slice(-2);
  return (
    <RunForm
      query={StartReleaseComparisonDocument}
      initial={{ source: { groups }, before, after }}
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
