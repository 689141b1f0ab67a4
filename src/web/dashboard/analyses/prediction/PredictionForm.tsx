import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useFreshAnswer } from '../../api/useAnswer.js';
import { type Binding, fieldsOf } from '../../forms/Binding.js';
import { Advanced, CheckField, SelectField } from '../../forms/fields.js';
import { GroupFields, GroupSettings } from '../../forms/groupFields.js';
import { AnnotationsField, attributeNames, DatasetField, SampleFilters } from '../../forms/matrixFields.js';
import { OrthologuesField } from '../../forms/RowFields.js';
import { RunForm } from '../../forms/RunForm.js';
import { TrainingFields } from '../../forms/settingFields.js';
import {
  lacksGroups,
  levelsOf,
  storedLevels,
  useChoices,
  useOtherDataset,
  useStartingPoint,
} from '../../forms/startingPoints.js';
import {
  type PredictionInput,
  StartPredictionDocument,
  StoredForestsDocument,
  type TransferInput,
} from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';
import { Picker } from '../../parts/Picker.js';
import { SUBSET_NAMES } from '../../results/geneSets.js';
import { describeRun } from '../../runs/describeRun.js';
import { ScaleField } from '../classification/ScaleField.js';

const MOST_MAPPED_LEVELS = 30;

function useStoredForests(): { id: string; name: string; classes: string[] }[] {
  return useFreshAnswer(StoredForestsDocument, {}).runs.nodes.flatMap((run) => {
    const name = describeRun(run);
    if ('forest' in run && run.forest)
      return { id: run.forest.id, name, classes: run.forest.design.groups.map((group) => group.name) };
    if (!('selection' in run && run.selection)) return [];
    const classes = run.selection.design.groups.map((group) => group.name);
    const { panel, subsets } = run.selection;
    const sets = subsets.map(({ kind, classification }) => ({ classification, set: SUBSET_NAMES[kind].toLowerCase() }));
    return [{ classification: panel?.classification, set: 'panel' }, ...sets].flatMap(({ set, classification }) =>
      classification ? { id: classification.id, name: `${name}, ${set}`, classes } : [],
    );
  });
}

function NewSamples({ bind, classes }: { bind: Binding<PredictionInput>; classes: string[] }): ReactNode {
  const input = bind.value;
  const choices = useChoices(input.dataset);
  const levels = input.attribute ? levelsOf(choices, input.attribute).slice(0, MOST_MAPPED_LEVELS) : [];
  const stated = input.classes ?? [];
  function classOf(level: string): string | null | undefined {
    const pair = stated.find((mapped) => mapped.level === level);
    return pair
      ? pair.class
      : (classes.find((name) => name === level) ?? classes.find((name) => name.toLowerCase() === level.toLowerCase()));
  }
  // A level that is left out would go to the class of its name, so "No class" has to be said.
  const map = (level: string, chosen?: string | null): void =>
    bind.set({
      ...input,
      classes: [...stated.filter((mapped) => mapped.level !== level), { level, class: chosen ?? null }],
    });
  return (
    <Card title="Samples to classify">
      <div className="fields">
        <DatasetField
          label="Their dataset"
          value={input.dataset}
          onChange={({ name }) => bind.set({ forest: input.forest, dataset: name })}
        />
        <SelectField
          label="True classes"
          options={attributeNames(choices)}
          none="Not known"
          bind={{ value: input.attribute, set: (attribute) => bind.set({ ...input, attribute, classes: undefined }) }}
          hint="If they are known, the forest is scored."
        />
        {levels.map((level) => (
          <SelectField
            key={level}
            label={`“${level}” counts as`}
            options={classes}
            none="No class"
            bind={{ value: classOf(level), set: (chosen) => map(level, chosen) }}
          />
        ))}
        <SampleFilters dataset={input.dataset} bind={fieldsOf(bind)('samples')} />
        <OrthologuesField bind={fieldsOf(bind)('orthologues')} />
        <CheckField
          label="Standardise each gene"
          hint="Removes a batch’s bias. Right only if the classes are mixed as in the training samples."
          bind={fieldsOf(bind)('standardizeGenes')}
        />
      </div>
    </Card>
  );
}

function PredictionFields({ bind, fresh }: { bind: Binding<PredictionInput>; fresh: TransferInput | null }): ReactNode {
  const forests = useStoredForests();
  const { stored, trainedOn } = bind.value.forest;
  const origin = useChoices(trainedOn?.groups.matrix.dataset ?? bind.value.dataset);
  const classesOf = ({ stored: id, trainedOn: fitted }: PredictionInput['forest']): string[] =>
    fitted
      ? (fitted.groups.levels ?? storedLevels(origin, fitted.groups.attribute))
      : (forests.find((forest) => forest.id === id)?.classes ?? []);
  function setForest(forest: PredictionInput['forest']): void {
    const classes = bind.value.classes?.filter((pair) => pair.class == null || classesOf(forest).includes(pair.class));
    bind.set({ ...bind.value, forest, classes });
  }
  const transfer = fieldsOf<TransferInput>({ value: trainedOn, set: (changed) => setForest({ trainedOn: changed! }) });
  const source = (
    <Picker
      label="Use"
      options={{
        ...(fresh && { new: 'A new forest, for another platform' }),
        stored: 'A stored forest, for the same platform',
      }}
      value={trainedOn ? 'new' : 'stored'}
      onChange={(kind) => setForest(kind === 'new' ? { trainedOn: fresh! } : { stored: forests[0]?.id ?? '' })}
    />
  );
  return (
    <>
      <Card title="Forest" actions={source}>
        {trainedOn ? (
          <GroupFields bind={transfer('groups')}>
            <AnnotationsField bind={transfer('annotations')} />
          </GroupFields>
        ) : (
          <SelectField
            label="Stored forest"
            options={new Map(forests.map(({ id, name }) => [id, name]))}
            bind={{ value: stored, set: (id) => setForest({ stored: id! }) }}
          />
        )}
      </Card>
      <NewSamples bind={bind} classes={classesOf(bind.value.forest)} />
      {trainedOn && (
        <Advanced>
          <ScaleField bind={transfer('scale')} none="Automatic" />
          <TrainingFields bind={transfer('training')} />
          <GroupSettings bind={transfer('groups')} tested={false} />
        </Advanced>
      )}
    </>
  );
}

export function PredictionForm(): ReactNode {
  const { groups, annotations } = useStartingPoint();
  const named = useSearchParams()[0].get('forest');
  const forests = useStoredForests();
  const fresh = annotations ? { groups, annotations } : null;
  const forest = named === null && fresh ? { trainedOn: fresh } : { stored: named ?? forests[0]?.id ?? '' };
  return (
    <RunForm
      query={StartPredictionDocument}
      initial={{ forest, dataset: useOtherDataset(groups.matrix.dataset) }}
      groupsOf={(input) => input.forest.trainedOn?.groups}
      tested={false}
      lacks={({ forest: { trainedOn, stored } }) =>
        trainedOn ? lacksGroups(trainedOn.groups) : !stored && 'There is no stored forest. Run a classification first.'
      }
    >
      {(_, bind) => <PredictionFields bind={bind} fresh={fresh} />}
    </RunForm>
  );
}
