import { useSearchParams } from 'react-router';
import { useClient } from 'urql';
import { dataOf } from '../api/useAction.js';
import { useAnswer } from '../api/useAnswer.js';
import { likelyGroups } from '../dataset/grouping.js';
import {
  type GroupsInput,
  type MatrixInput,
  SampleSheetDocument,
  type SampleSheetQuery,
} from '../generated/operations.js';
import { useRuns } from '../runs/RunList.js';
import { useCatalog, usualAnnotations } from '../start/useCatalog.js';

export type Choices = NonNullable<SampleSheetQuery['dataset']>;

/** What a dataset offers a form to choose from. */
export function useChoices(name: string): Choices {
  const { dataset } = useAnswer(SampleSheetDocument, { name });
  if (!dataset) throw new Error(`There is no dataset “${name}”.`);
  return dataset;
}

/** The same, for a dataset that has just been picked. */
export function useChoicesLoader(): (name: string) => Promise<Choices> {
  const client = useClient();
  return async (name) => (await dataOf(client.query(SampleSheetDocument, { name }))).dataset!;
}

const CONTROL = /^(control|ctrl|normal|healthy|untreated|vehicle|mock|baseline|wt|wild.?type)$/i;

export const withFirst = (levels: string[], first?: string | null): string[] =>
  levels.toSorted((a, b) => Number(b === first) - Number(a === first));

/** The levels of an attribute as the server takes them when none are named: its reference first. */
export function storedLevels({ attributes }: Choices, attribute: string): string[] {
  const found = attributes.find(({ name }) => name === attribute);
  return withFirst(found?.levels.map(({ value }) => value) ?? [], found?.reference);
}

/** The same for a new form, where a level that is named like a control beats one that merely sorts first. */
export function levelsOf(choices: Choices, attribute: string): string[] {
  const found = choices.attributes.find(({ name }) => name === attribute);
  const levels = storedLevels(choices, attribute);
  const isUnset = found?.kind === 'TEXT' && found.reference === found.levels[0]?.value;
  return isUnset
    ? withFirst(
        levels,
        levels.find((level) => CONTROL.test(level)),
      )
    : levels;
}

export function usualGroups(choices: Choices, matrix: MatrixInput = { dataset: choices.name }): GroupsInput {
  const attribute = likelyGroups(choices.attributes, choices.subject)[0]?.name ?? '';
  return { matrix, attribute, levels: levelsOf(choices, attribute) };
}

export function pairedBy(groups: GroupsInput, subject: string): GroupsInput {
  return {
    ...groups,
    subject,
    independent: false,
    test: undefined,
    adjustFor: groups.adjustFor?.filter((name) => name !== subject),
  };
}

export function lacksGroups({ attribute }: GroupsInput): string | false {
  return (
    !attribute &&
    'Choose the attribute whose levels are the groups. If there is none, add one among the samples of the dataset.'
  );
}

/** What a new form starts with: what its address names, else the first dataset and the annotations last used with it. */
export function useStartingPoint(): {
  choices: Choices;
  matrix: MatrixInput;
  groups: GroupsInput;
  annotations: string | undefined;
} {
  const catalog = useCatalog();
  const [parameters] = useSearchParams();
  const choices = useChoices(parameters.get('dataset') ?? catalog.datasets[0].name);
  const earlier = useRuns({ filter: { dataset: choices.name, status: ['SUCCEEDED'] }, first: 10 }).nodes.find(
    (run) => run.annotations,
  );
  const matrix = { dataset: choices.name, genesFrom: parameters.get('genes') ?? undefined };
  return {
    choices,
    matrix,
    groups: usualGroups(choices, matrix),
    annotations: parameters.get('annotations') ?? earlier?.annotations?.name ?? usualAnnotations(catalog),
  };
}

/** A dataset to set against this one: another of its study, else any other, else itself. */
export function useOtherDataset(name: string | undefined): string {
  const { datasets } = useCatalog();
  const study = datasets.find((dataset) => dataset.name === name)?.study?.name;
  const others = datasets.filter((dataset) => dataset.name !== name);
  return (others.find((dataset) => study && dataset.study?.name === study) ?? others.at(0) ?? datasets[0]).name;
}

export const movedTo = ({ genesFrom }: MatrixInput, { name }: Choices): MatrixInput => ({ dataset: name, genesFrom });
