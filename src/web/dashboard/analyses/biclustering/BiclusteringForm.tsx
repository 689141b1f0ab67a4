import type { ReactNode } from 'react';
import { type Binding, inputFields } from '../../forms/Binding.js';
import { Advanced, CheckField, NumberField, SelectField } from '../../forms/fields.js';
import {
  AnnotationsField,
  DatasetField,
  MatrixScope,
  MatrixSettings,
  WITHOUT_ANNOTATIONS,
} from '../../forms/matrixFields.js';
import { RunForm } from '../../forms/RunForm.js';
import { movedTo, useStartingPoint } from '../../forms/startingPoints.js';
import { type BiclusteringInput, StartBiclusteringDocument } from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';

function BiclusteringFields({ bind }: { bind: Binding<BiclusteringInput> }): ReactNode {
  const input = bind.value;
  const field = inputFields(bind, 'BiclusteringInput');
  const smob = inputFields(field('smob'), 'SmobSettings');
  return (
    <>
      <Card title="Data">
        <div className="fields">
          <DatasetField
            value={input.matrix.dataset}
            onChange={(other) => field('matrix').set(movedTo(input.matrix, other))}
          />
          <AnnotationsField bind={field('annotations')} none={WITHOUT_ANNOTATIONS} />
          <NumberField label="Biclusters to look for" bind={field('count')} />
          <MatrixScope bind={field('matrix')} />
        </div>
      </Card>
      <Advanced>
        <h3>Search</h3>
        <SelectField
          label="Algorithm"
          options={{ PATTERN_SEARCH: 'Pattern search', SMOB: 'SMOB, an evolutionary search' }}
          bind={{
            value: input.algorithm ?? 'PATTERN_SEARCH',
            set: (algorithm) => bind.set({ ...input, algorithm, smob: undefined, inverted: undefined }),
          }}
        />
        <NumberField label="Seed" bind={field('seed')} />
        {input.algorithm === 'SMOB' ? (
          <>
            <NumberField label="Population" bind={smob('populationSize')} />
            <NumberField label="Generations" bind={smob('generations')} />
            <NumberField label="Crossover rate" bind={smob('crossoverRate')} />
            <NumberField label="Mutation rate" bind={smob('mutationRate')} />
          </>
        ) : (
          <CheckField label="Allow genes that run upside down" bind={{ ...field('inverted'), usual: true }} />
        )}
        <MatrixSettings bind={field('matrix')} ordered />
      </Advanced>
    </>
  );
}

export function BiclusteringForm(): ReactNode {
  const { matrix, annotations } = useStartingPoint();
  return (
    <RunForm query={StartBiclusteringDocument} initial={{ matrix, annotations }}>
      {(_, bind) => <BiclusteringFields bind={bind} />}
    </RunForm>
  );
}
