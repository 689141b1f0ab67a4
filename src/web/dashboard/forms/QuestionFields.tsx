import type { ReactNode } from 'react';
import { likelyGroups, timeOf } from '../dataset/grouping.js';
import type { CrossingInput, GroupsInput, LevelWeightInput, QuestionInput } from '../generated/operations.js';
import { RANGES } from '../generated/ranges.js';
import { type Binding, inputFields } from './Binding.js';
import { ChipsField, NumberField, SelectField } from './fields.js';
import { levelOptions } from './matrixFields.js';
import { type Choices, levelsOf, storedLevels, useChoices, withFirst } from './startingPoints.js';

type Kind = 'differ' | 'weights' | 'interaction' | 'line' | 'curve';

const USUAL_DEGREES = 3;

function kindOf(question?: QuestionInput | null): Kind {
  if (question?.weights) return 'weights';
  if (question?.interactionWith) return 'interaction';
  if (question?.trend) return question.trend === 1 ? 'line' : 'curve';
  return 'differ';
}

/** The mean of some levels less the mean of others. */
function balanced(these: string[], others: string[]): LevelWeightInput[] {
  return [
    ...these.map((level) => ({ level, weight: 1 / these.length })),
    ...others.map((level) => ({ level, weight: -1 / others.length })),
  ];
}

export const usualWeights = (levels: string[]): LevelWeightInput[] => balanced(levels.slice(-1), levels.slice(0, -1));

function WeightFields({ bind, levels }: { bind: Binding<LevelWeightInput[]>; levels: string[] }): ReactNode {
  const weights = bind.value;
  const side = (sign: number, except: string[] = []): string[] =>
    weights.filter(({ level, weight }) => sign * weight > 0 && !except.includes(level)).map(({ level }) => level);
  function setWeight(level: string, weight?: number | null): void {
    const others = weights.filter((other) => other.level !== level);
    bind.set(weight == null ? others : [...others, { level, weight }]);
  }
  return (
    <>
      <ChipsField
        label="The average of"
        options={levels}
        bind={{ value: side(1), set: (these) => bind.set(balanced(these!, side(-1, these!))) }}
      />
      <ChipsField
        label="Against the average of"
        options={levels}
        bind={{ value: side(-1), set: (others) => bind.set(balanced(side(1, others!), others!)) }}
        hint="A group on neither side still helps to estimate the noise."
      />
      <details className="wide">
        <summary>Set the weights yourself</summary>
        <div className="fields">
          {levels.map((level) => (
            <NumberField
              key={level}
              label={`Weight of ${level}`}
              none="0"
              bind={{
                value: weights.find((other) => other.level === level)?.weight,
                set: (weight) => setWeight(level, weight),
                range: RANGES.LevelWeightInput.weight,
              }}
            />
          ))}
        </div>
      </details>
    </>
  );
}

function CrossingFields(props: { bind: Binding<CrossingInput>; choices: Choices; attributes: string[] }): ReactNode {
  const { bind, choices, attributes } = props;
  const { attribute } = bind.value;
  const levels = bind.value.levels ?? storedLevels(choices, attribute);
  const setLevels = (chosen: string[], first: string): void =>
    bind.set({ attribute, levels: withFirst(chosen, first) });
  return (
    <>
      <SelectField
        label="Depends on"
        options={attributes}
        bind={{ value: attribute, set: (name) => bind.set({ attribute: name!, levels: levelsOf(choices, name!) }) }}
      />
      <SelectField
        label="Its reference"
        options={levels}
        bind={{ value: levels[0], set: (first) => setLevels(levels, first!) }}
      />
      {storedLevels(choices, attribute).length > 2 && (
        <ChipsField
          label={`Levels of ${attribute}`}
          options={levelOptions(choices, attribute)}
          bind={{ value: levels, set: (chosen) => setLevels(chosen!, levels[0]) }}
          hint="With two groups and two levels, each gene has a direction."
        />
      )}
    </>
  );
}

/** What each gene is asked. Only the questions that the dataset's attributes allow are offered. */
export function QuestionFields({ bind }: { bind: Binding<GroupsInput> }): ReactNode {
  const groups = bind.value;
  const { attribute, question } = groups;
  const choices = useChoices(groups.matrix.dataset);
  const levels = groups.levels ?? storedLevels(choices, attribute);
  const kind = kindOf(question);
  const isNumeric = choices.attributes.some(({ name, kind }) => name === attribute && kind === 'NUMERIC');
  const levelCount = storedLevels(choices, attribute).length;
  const likely = likelyGroups(choices.attributes, choices.subject).map(({ name }) => name);
  const others = withFirst(likely, timeOf(choices)).filter((name) => name !== attribute);
  const options = {
    differ: 'Do the groups differ?',
    ...((levelCount > 2 || kind === 'weights') && { weights: 'Do some groups differ from others?' }),
    ...(others.length > 0 && { interaction: 'Does their difference depend on something else?' }),
    ...(isNumeric && { line: `Does expression rise or fall with ${attribute}?` }),
    ...(isNumeric && levelCount > 2 && { curve: `Does expression follow a curve along ${attribute}?` }),
  };
  const ask = (asked?: QuestionInput, changes?: Partial<GroupsInput>): void =>
    bind.set({ ...groups, question: asked, test: undefined, ...changes });

  function choose(chosen?: Kind | null): void {
    if (chosen === 'weights') ask({ weights: usualWeights(levels) });
    else if (chosen === 'interaction')
      ask({ interactionWith: { attribute: others[0], levels: levelsOf(choices, others[0]) } });
    else if (chosen === 'differ') ask();
    else ask({ trend: chosen === 'line' ? 1 : Math.min(USUAL_DEGREES, levelCount - 1) }, { levels: undefined });
  }
  const threshold = inputFields(bind, 'GroupsInput')('minLog2FoldChange');

  return (
    <>
      <div className="wide">
        <SelectField<Kind> label="Question" options={options} bind={{ value: kind, set: choose }} />
      </div>
      {question?.weights && (
        <WeightFields levels={levels} bind={{ value: question.weights, set: (weights) => ask({ weights }) }} />
      )}
      {question?.interactionWith && (
        <CrossingFields
          choices={choices}
          attributes={others}
          bind={{ value: question.interactionWith, set: (interactionWith) => ask({ interactionWith }) }}
        />
      )}
      {kind === 'curve' && (
        <SelectField
          label="Flexibility"
          options={[...new Set([2, 3, 4, 5, 6, question!.trend!])].map(String)}
          bind={{ value: String(question!.trend), set: (degrees) => ask({ trend: Number(degrees) }) }}
          hint="The degrees of a natural spline. With 2 it bends once."
        />
      )}
      <NumberField
        label="Smallest change of interest"
        bind={{
          ...threshold,
          set: (least) => bind.set({ ...groups, minLog2FoldChange: least ?? undefined, test: undefined }),
        }}
        hint="In log₂: with 1, a gene must be shown to change more than twofold."
      />
    </>
  );
}
