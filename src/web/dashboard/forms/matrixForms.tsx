import type { ReactNode } from 'react';
import { timeOf } from '../dataset/grouping.js';
import { ASPECT_NAMES } from '../figures/palette.js';
import { DEFAULTS } from '../generated/defaults.js';
import {
  type BiclusteringInput,
  type MatrixInput,
  type PreclusteringInput,
  StartBiclusteringDocument,
  StartPreclusteringDocument,
  StartQualityDocument,
} from '../generated/operations.js';
import { Card } from '../parts/Card.js';
import { type Binding, fieldsOf } from './Binding.js';
import { Advanced, CheckField, ChipsField, NumberField, SelectField } from './fields.js';
import {
  AnnotationsField,
  attributeNames,
  DatasetField,
  MatrixScope,
  MatrixSettings,
  WITHOUT_ANNOTATIONS,
} from './matrixFields.js';
import { RunForm } from './RunForm.js';
import { EvidenceField } from './settingFields.js';
import { type Choices, useChoices, useStartingPoint } from './startingPoints.js';

const moved = ({ genesFrom }: MatrixInput, { name }: Choices): MatrixInput => ({ dataset: name, genesFrom });

export function QualityForm(): ReactNode {
  return (
    <RunForm query={StartQualityDocument} initial={{ matrix: useStartingPoint().matrix }}>
      {(bind) => {
        const matrix = fieldsOf(bind)('matrix');
        return (
          <>
            <Card title="Data">
              <div className="fields">
                <DatasetField
                  value={matrix.value.dataset}
                  onChange={(choices) => matrix.set(moved(matrix.value, choices))}
                />
                <MatrixScope bind={matrix} />
              </div>
            </Card>
            <Advanced>
              <MatrixSettings bind={matrix} ordered />
            </Advanced>
          </>
        );
      }}
    </RunForm>
  );
}

function usualColumns(choices: Choices): PreclusteringInput['columns'] {
  const time = timeOf(choices);
  return time ? { interactionWith: time } : undefined;
}

function PreclusteringFields({ bind }: { bind: Binding<PreclusteringInput> }): ReactNode {
  const input = bind.value;
  const field = fieldsOf(bind, DEFAULTS.PreclusteringInput);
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
                matrix: moved(input.matrix, other),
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
        <NumberField label="Smallest class" min={2} bind={field('minGenes')} hint="In genes; also for subclasses." />
        <NumberField label="Largest class" min={2} none="Any" bind={field('maxGenes')} />
        <NumberField label="Most subclasses" min={1} max={20} bind={field('maxClusters')} />
        <NumberField
          label="Rounds for the chance level"
          max={20}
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
      {(bind) => <PreclusteringFields bind={bind} />}
    </RunForm>
  );
}

function BiclusteringFields({ bind }: { bind: Binding<BiclusteringInput> }): ReactNode {
  const input = bind.value;
  const field = fieldsOf(bind, { ...DEFAULTS.BiclusteringInput, inverted: true });
  const smob = fieldsOf(field('smob'), DEFAULTS.SmobSettings);
  return (
    <>
      <Card title="Data">
        <div className="fields">
          <DatasetField
            value={input.matrix.dataset}
            onChange={(other) => field('matrix').set(moved(input.matrix, other))}
          />
          <AnnotationsField bind={field('annotations')} none={WITHOUT_ANNOTATIONS} />
          <NumberField label="Biclusters to look for" min={1} max={1000} bind={field('count')} />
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
            <NumberField label="Population" min={10} max={2000} bind={smob('populationSize')} />
            <NumberField label="Generations" min={1} max={2000} bind={smob('generations')} />
            <NumberField label="Crossover rate" share bind={smob('crossoverRate')} />
            <NumberField label="Mutation rate" share bind={smob('mutationRate')} />
          </>
        ) : (
          <CheckField label="Allow genes that run upside down" bind={field('inverted')} />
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
      {(bind) => <BiclusteringFields bind={bind} />}
    </RunForm>
  );
}
