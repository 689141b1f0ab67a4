import type { ReactNode } from 'react';
import { AnnotationsField } from '../../forms/matrixFields.js';
import { RunForm } from '../../forms/RunForm.js';
import { SetsField, useSetRuns } from '../../forms/SetsField.js';
import { StartMatchingDocument } from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';

export function MatchingForm(): ReactNode {
  const [first, ...others] = useSetRuns();
  const second = others.find(({ analysis }) => analysis === first.analysis) ?? others.at(0);
  return (
    <RunForm
      query={StartMatchingDocument}
      initial={{ first: first?.id ?? '', second: second?.id ?? '' }}
      lacks={(input) =>
        !(input.first && input.second) && 'This needs two finished runs of biclustering or preclustering.'
      }
    >
      {(field) => (
        <Card title="Runs to match">
          <div className="fields">
            <SetsField label="First run" bind={field('first')} />
            <SetsField label="Second run" bind={field('second')} />
            <AnnotationsField bind={field('annotations')} none="Those of the runs" />
          </div>
        </Card>
      )}
    </RunForm>
  );
}
