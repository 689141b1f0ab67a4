import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { inputFields } from '../../forms/Binding.js';
import { Advanced, NumberField } from '../../forms/fields.js';
import { AnnotationsField, DatasetField, MatrixScope, MatrixSettings } from '../../forms/matrixFields.js';
import { RunForm } from '../../forms/RunForm.js';
import { SetsField, useSetRuns } from '../../forms/SetsField.js';
import { useOtherDataset } from '../../forms/startingPoints.js';
import { StartReplicationDocument } from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';

export function ReplicationForm(): ReactNode {
  const [parameters] = useSearchParams();
  const newest = useSetRuns().at(0);
  const dataset = useOtherDataset(parameters.get('dataset') ?? newest?.dataset?.name);
  return (
    <RunForm
      query={StartReplicationDocument}
      initial={{ from: parameters.get('genes') ?? newest?.id ?? '', matrix: { dataset } }}
      lacks={({ from }) => !from && 'This needs a finished biclustering or preclustering, or a panel.'}
    >
      {(_, bind) => {
        const field = inputFields(bind, 'ReplicationInput');
        return (
          <>
            <Card title="What to look for, and where">
              <div className="fields">
                <SetsField label="Sets of genes" bind={field('from')} />
                <DatasetField
                  label="Other dataset"
                  value={bind.value.matrix.dataset}
                  onChange={({ name }) => field('matrix').set({ dataset: name })}
                />
                <AnnotationsField bind={field('annotations')} none="Those of the earlier run" />
                <MatrixScope bind={field('matrix')} />
              </div>
            </Card>
            <Advanced>
              <NumberField label="Random sets" none="As many as are needed" bind={field('randomSets')} />
              <NumberField label="Seed" bind={field('seed')} />
              <MatrixSettings bind={field('matrix')} />
            </Advanced>
          </>
        );
      }}
    </RunForm>
  );
}
