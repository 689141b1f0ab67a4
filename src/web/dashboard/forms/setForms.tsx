import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useFreshAnswer } from '../api/useAnswer.js';
import { DEFAULTS } from '../generated/defaults.js';
import {
  type RunSummaryFragment,
  RunsDocument,
  StartMatchingDocument,
  StartReplicationDocument,
} from '../generated/operations.js';
import { Card } from '../parts/Card.js';
import { ANALYSES } from '../runs/analyses.js';
import { describeRun } from '../runs/describeRun.js';
import { type Binding, fieldsOf } from './Binding.js';
import { Advanced, NumberField, SelectField } from './fields.js';
import { AnnotationsField, DatasetField, MatrixScope, MatrixSettings } from './matrixFields.js';
import { RunForm } from './RunForm.js';
import { useOtherDataset } from './startingPoints.js';

/** The finished runs that have sets of genes, those of the dataset in the address first. */
function useSetRuns(): RunSummaryFragment[] {
  const dataset = useSearchParams()[0].get('dataset');
  const { runs } = useFreshAnswer(RunsDocument, {
    filter: { analysis: ['BICLUSTERING', 'PRECLUSTERING'], status: ['SUCCEEDED'] },
    first: 200,
  });
  return runs.nodes.toSorted((a, b) => Number(b.dataset?.name === dataset) - Number(a.dataset?.name === dataset));
}

function SetsField({ label, bind }: { label: string; bind: Binding<string> }): ReactNode {
  const options = new Map(useSetRuns().map((run) => [run.id, `${ANALYSES[run.analysis].name} of ${describeRun(run)}`]));
  if (bind.value && !options.has(bind.value)) options.set(bind.value, 'The set that was picked');
  return (
    <div className="wide">
      <SelectField label={label} options={options} none={bind.value ? undefined : 'Choose…'} bind={bind} />
    </div>
  );
}

export function ReplicationForm(): ReactNode {
  const [parameters] = useSearchParams();
  const newest = useSetRuns().at(0);
  const dataset = useOtherDataset(parameters.get('dataset') ?? newest?.dataset?.name);
  return (
    <RunForm
      query={StartReplicationDocument}
      initial={{ from: parameters.get('genes') ?? newest?.id ?? '', matrix: { dataset } }}
      lacks={({ from }) => !from && 'This needs a finished biclustering or preclustering.'}
    >
      {(bind) => {
        const field = fieldsOf(bind, DEFAULTS.ReplicationInput);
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
              <NumberField
                label="Random sets"
                min={99}
                max={9999}
                none="As many as are needed"
                bind={field('randomSets')}
              />
              <NumberField label="Seed" bind={field('seed')} />
              <MatrixSettings bind={field('matrix')} />
            </Advanced>
          </>
        );
      }}
    </RunForm>
  );
}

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
      {(bind) => {
        const field = fieldsOf(bind);
        return (
          <Card title="Runs to match">
            <div className="fields">
              <SetsField label="First run" bind={field('first')} />
              <SetsField label="Second run" bind={field('second')} />
              <AnnotationsField bind={field('annotations')} none="Those of the runs" />
            </div>
          </Card>
        );
      }}
    </RunForm>
  );
}
