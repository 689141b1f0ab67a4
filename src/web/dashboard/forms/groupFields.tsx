import type { ReactNode } from 'react';
import { usePreview } from '../api/usePreview.js';
import { CheckDesignDocument, type GroupsInput } from '../generated/operations.js';
import { Pairings, TEST_NAMES } from '../results/DesignFacts.js';
import { type Binding, fieldsOf } from './Binding.js';
import { ChipsField, SelectField } from './fields.js';
import { attributeNames, DatasetField, levelOptions, MatrixScope, MatrixSettings } from './matrixFields.js';
import { QuestionFields, usualWeights } from './QuestionFields.js';
import { levelsOf, pairedBy, storedLevels, useChoices, usualGroups, withFirst } from './startingPoints.js';

/** The dataset, the attribute and its levels. `children` follow the dataset. An analysis that `asks` takes any question. */
export function GroupFields({
  bind,
  asks,
  children,
}: {
  bind: Binding<GroupsInput>;
  asks?: boolean;
  children?: ReactNode;
}): ReactNode {
  const groups = bind.value;
  const { matrix, attribute, question } = groups;
  const choices = useChoices(matrix.dataset);
  const levels = groups.levels ?? storedLevels(choices, attribute);
  // A test that was chosen for other groups may not suit these.
  const change = (changes: Partial<GroupsInput>): void => bind.set({ ...groups, test: undefined, ...changes });
  const setLevels = (chosen: string[], reference: string): void =>
    change({
      levels: withFirst(chosen, reference),
      ...(question?.weights && { question: { weights: usualWeights(chosen) } }),
    });

  return (
    <div className="fields">
      <DatasetField
        value={matrix.dataset}
        onChange={(other) => bind.set(usualGroups(other, { dataset: other.name, genesFrom: matrix.genesFrom }))}
      />
      <SelectField
        label="Groups by"
        options={attributeNames(choices)}
        none={attribute ? undefined : 'Choose…'}
        bind={{
          value: attribute,
          set: (name) =>
            change({
              attribute: name!,
              levels: levelsOf(choices, name!),
              question: undefined,
              adjustFor: groups.adjustFor?.filter((other) => other !== name),
            }),
        }}
      />
      {attribute && !question?.trend && !question?.weights && (
        <SelectField
          label="Reference group"
          options={levels}
          bind={{ value: levels[0], set: (reference) => setLevels(levels, reference!) }}
        />
      )}
      {children}
      {levelsOf(choices, attribute).length > 2 && !question?.trend && (
        <ChipsField
          label="Groups to compare"
          options={levelOptions(choices, attribute)}
          bind={{ value: levels, set: (chosen) => setLevels(chosen!, levels[0]) }}
        />
      )}
      {asks && attribute && <QuestionFields bind={bind} />}
      {(choices.subject || groups.subject) && <SubjectField bind={bind} />}
      {attribute && <PairingOffer bind={bind} />}
      <MatrixScope bind={fieldsOf(bind)('matrix')} />
    </div>
  );
}

function PairingOffer({ bind }: { bind: Binding<GroupsInput> }): ReactNode {
  const { data, stale } = usePreview(CheckDesignDocument, { groups: bind.value });
  if (stale || !data?.design.pairings.length) return null;
  const offer = (subject: string): ReactNode => (
    <button type="button" onClick={() => bind.set(pairedBy(bind.value, subject))}>
      Pair by {subject}
    </button>
  );
  return (
    <div className="stack wide">
      <Pairings design={data.design} offer={offer} />
    </div>
  );
}

function SubjectField({ bind }: { bind: Binding<GroupsInput> }): ReactNode {
  const groups = bind.value;
  const choices = useChoices(groups.matrix.dataset);
  return (
    <SelectField
      label="Subject"
      options={attributeNames(choices)}
      none="None: samples are independent"
      bind={{
        value: groups.independent ? undefined : (groups.subject ?? choices.subject),
        set: (subject) => bind.set({ ...groups, subject, independent: !subject, test: undefined }),
      }}
      hint="Samples of one subject do not count as separate evidence."
    />
  );
}

/** `tested` is for an analysis that tests genes, which a forest alone does not. */
export function GroupSettings({ bind, tested = true }: { bind: Binding<GroupsInput>; tested?: boolean }): ReactNode {
  const groups = bind.value;
  const choices = useChoices(groups.matrix.dataset);
  const field = fieldsOf(bind);
  const covariates = attributeNames(choices).filter((name) => name !== groups.attribute && name !== choices.subject);
  return (
    <>
      <h3>Design</h3>
      {tested && (
        <SelectField label="Test" options={TEST_NAMES} none="The one that suits the design" bind={field('test')} />
      )}
      {!choices.subject && <SubjectField bind={bind} />}
      {tested && covariates.length > 0 && (
        <ChipsField
          label="Adjust for"
          options={covariates}
          bind={{ value: groups.adjustFor, set: (adjustFor) => bind.set({ ...groups, adjustFor, test: undefined }) }}
          hint="Such as the batch."
        />
      )}
      <MatrixSettings bind={field('matrix')} tested={tested} />
    </>
  );
}
