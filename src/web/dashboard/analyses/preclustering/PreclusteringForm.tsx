import type { ReactNode } from 'react';
import { timeOf } from '../../dataset/grouping.js';
import { ASPECT_NAMES } from '../../figures/palette.js';
import { type Binding, inputFields } from '../../forms/Binding.js';
import { Advanced, CheckField, ChipsField, NumberField, SelectField } from '../../forms/fields.js';
import {
  AnnotationsField,
  attributeNames,
  DatasetField,
  MatrixScope,
  MatrixSettings,
} from '../../forms/matrixFields.js';
import { RunForm } from '../../forms/RunForm.js';
import { EvidenceField } from '../../forms/settingFields.js';
import { type Choices, movedTo, useChoices, useStartingPoint } from '../../forms/startingPoints.js';
import { type PreclusteringInput, StartPreclusteringDocument } from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';

function usualColumns(choices: Choices): PreclusteringInput['columns'] {
  const time = timeOf(choices);
  return time ? { interactionWith: time } : undefined;
}

function PreclusteringFields({ bind }: { bind: Binding<PreclusteringInput> }): ReactNode {
  const input = bind.value;
  const field = inputFields(bind, 'PreclusteringInput');
  const choices = useChoices(input.matrix.dataset);
  const over = input.columns?.meansBy ?? input.columns?.interactionWith;
  const holding = input.columns?.meansBy ? 'means' : 'interaction';
  const setColumns = (attribute: string | null | undefined, kind: string | null | undefined): void =>
    bind.set({
      ...input,
      crossedWith: undefined,
      columns: !attribute ? undefined : kind === 'means' ? { meansBy: attribute } : { interactionWith: attribute },
    });
  const usable = choices.attributes
    .filter(({ levels }) => levels.length >= 3)
    .map(({ name }) => [name, `Levels of ${name}`] as const);

  return (
    <>
      <Card title="Data">
        <div className="fields">
          <DatasetField
            value={input.matrix.dataset}
            onChange={(other) =>
              bind.set({
                ...input,
                matrix: movedTo(input.matrix, other),
                columns: usualColumns(other),
                crossedWith: undefined,
              })
            }
          />
          <AnnotationsField bind={field('annotations')} />
          <SelectField label="Aspect" options={ASPECT_NAMES} bind={field('aspect')} hint="Its terms are the classes." />
          <SelectField
            label="Profiles over"
            options={new Map(usable)}
            none="The samples"
            bind={{ value: over, set: (attribute) => setColumns(attribute, holding) }}
          />
          {over && (
            <SelectField
              label="Value at each level"
              options={{ interaction: 'Interaction of gene and level', means: 'Mean' }}
              bind={{ value: holding, set: (kind) => setColumns(over, kind) }}
              hint="The interaction leaves out what all genes share."
            />
          )}
          <MatrixScope bind={field('matrix')} />
        </div>
      </Card>
      <Advanced>
        <h3>Classes</h3>
        <NumberField label="Smallest class" bind={field('minGenes')} hint="In genes; also for subclasses." />
        <NumberField label="Largest class" none="Any" bind={field('maxGenes')} />
        <NumberField label="Most subclasses" bind={field('maxClusters')} />
        <NumberField
          label="Rounds for the chance level"
          bind={field('chanceRounds')}
          hint="Each takes as long as the analysis; 0 skips it."
        />
        <EvidenceField bind={field('evidence')} />
        <NumberField label="Seed" bind={field('seed')} />
        <CheckField
          label="Centre each gene"
          bind={field('centerGenes')}
          hint="So that shape counts and abundance does not."
        />
        <CheckField label="Include genes of narrower terms" bind={field('propagate')} />
        {over && attributeNames(choices).length > 1 && (
          <ChipsField
            label="Crossed with"
            options={attributeNames(choices).filter((name) => name !== over)}
            bind={field('crossedWith')}
            hint="The other factors of a factorial design."
          />
        )}
        <MatrixSettings bind={field('matrix')} ordered={!over} />
      </Advanced>
    </>
  );
}

export function PreclusteringForm(): ReactNode {
  const { choices, matrix, annotations } = useStartingPoint();
  return (
    <RunForm
      query={StartPreclusteringDocument}
      initial={{ matrix, annotations: annotations!, columns: usualColumns(choices) }}
    >
      {(_, bind) => <PreclusteringFields bind={bind} />}
    </RunForm>
  );
}
