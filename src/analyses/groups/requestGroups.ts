import { indexOfEach, pick, sortedSet } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import { counted, listed } from '../../base/wording.js';
import { SampleTable } from '../../catalog/samples/SampleTable.js';
import type { GroupsInput } from '../../generated/graphql.js';
import type { Database } from '../../store/Store.js';
import { type MatrixRequest, type MatrixScope, requestMatrix, selectSamples } from '../common/requestMatrix.js';
import { type ChoosingSamples, findChoosingSamples } from './choosingSamples.js';
import { factorOrder, type Groups, groupSizes, restrictGroups, toCovariate } from './Groups.js';
import { chooseLevels, questionInput, requestCrossing, requireAnswerable, withQuestion } from './requestQuestion.js';

export interface GroupsRequest {
  /** With every default resolved, apart from `test`. */
  input: GroupsInput;
  groups: Groups;
  matrix: MatrixRequest;
  table: SampleTable;
  /** By sample position; a sample without a subject has its position. */
  subjects: (string | number)[];
  /** Always null for a test, which leaves such samples out. */
  choosing: ChoosingSamples | null;
}

function otherChoices(table: SampleTable, attribute: string): string {
  const usable = table.attributes.filter(
    ({ name, levels, values }) => name !== attribute && levels.length > 1 && levels.length <= values.length / 2,
  );
  return usable.length > 0 ? ` Other attributes with groups are ${listed(usable.map(({ name }) => name))}.` : '';
}

/** Refuses groups that are too few, or that have under `least` subjects. */
export function requireGroupSizes(groups: Groups, least: number, table: SampleTable): void {
  const { attribute, levels, subject } = groups;
  const choices = otherChoices(table, attribute);
  const only = levels.length === 0 ? 'no value' : `only the level ${listed(levels)}`;
  requireInput(
    levels.length >= 2,
    `These samples have ${only} of "${attribute}", and two groups are needed.${choices}`,
  );
  if (groups.question?.kind === 'TREND') return;
  const sizes = groupSizes(groups);
  requireInput(
    sizes.some(({ sampleCount }) => sampleCount !== 1),
    `"${attribute}" has a different level for each sample, so it forms no groups.${choices}`,
  );
  const small = sizes.filter(({ subjectCount }) => subjectCount < least);
  if (small.length === 0) return;
  const repeated = small.some(({ sampleCount }) => sampleCount >= least);
  const enough = levels.filter((level) => !small.some(({ name }) => name === level));
  const described = small
    .slice(0, 8)
    .map(({ name, subjectCount }) => `"${name}" has ${counted(subjectCount, repeated ? 'subject' : 'sample')}`);
  requireInput(
    false,
    `Each group of "${attribute}" needs ${least} independent samples, but ${described.join(', ')}.` +
      (enough.length >= 2 ? ` Choose \`levels\` among ${listed(enough, 25)}.` : choices) +
      (repeated ? ` If samples that share "${subject}" are independent, set \`independent: true\`.` : ''),
  );
}

/**
 * Validates a comparison of groups. Samples that lack its attribute or a covariate are left out. `tested` says that
 * genes are tested between the groups, which a forest alone does not do. With `anyQuestion`, they need not be classes.
 */
export async function requestGroups(
  db: Database,
  input: GroupsInput,
  { anyQuestion, ...scope }: Omit<MatrixScope, 'table' | 'samples'> & { anyQuestion?: boolean },
): Promise<GroupsRequest> {
  requireInput(
    anyQuestion || !input.question || input.question.weights,
    'A forest tells classes apart, and neither a trend nor an interaction has classes. Leave out `question`.',
  );
  const { tested } = scope;
  const table = await SampleTable.load(db, input.matrix.dataset);
  const attribute = table.attribute(input.attribute);
  const adjustFor = sortedSet(input.adjustFor ?? []);
  requireInput(!adjustFor.includes(attribute.name), '`adjustFor` cannot name the attribute that forms the groups.');
  requireInput(!input.independent || input.subject == null, 'Give either `subject` or `independent: true`.');
  const subjectName = input.independent ? null : (input.subject ?? table.dataset.subjectAttribute);
  const subject = subjectName === null ? null : table.attribute(subjectName);
  const covariates = adjustFor.map((name) => table.attribute(name));

  const complete = selectSamples(table, input.matrix).filter((sample) =>
    covariates.every(({ values }) => values[sample] !== null),
  );
  const levels = chooseLevels(attribute, input.levels, complete);
  const groupOfLevel = indexOfEach<string | null>(levels);
  const crossing = requestCrossing(
    table,
    input,
    complete.filter((sample) => groupOfLevel.has(attribute.values[sample])),
  );
  let { samples } = crossing;
  const subjects = table.samples.map((_, sample) => subject?.values[sample] ?? sample);
  const subjectNames = [...new Set(pick(subjects, samples))];
  const numberOfSubject = indexOfEach(subjectNames);
  const unasked: Groups = {
    attribute: attribute.name,
    levels,
    subject: subjectName,
    groupOf: samples.map((sample) => groupOfLevel.get(attribute.values[sample])!),
    subjectOf: samples.map((sample) => numberOfSubject.get(subjects[sample])!),
    covariates: covariates.map((covariate) => toCovariate(covariate, samples)),
    summed: table.dataset.valueKind === 'COUNTS' && !input.matrix.scores,
    ...(subject && { subjectOrder: factorOrder(subjectNames) }),
  };
  let groups = withQuestion(unasked, input, crossing.over?.(samples));
  // With a question, the model of all groups gives the noise, so a single sample can stand for one.
  const least = anyQuestion && groups.question ? 1 : 2;
  requireGroupSizes(groups, least, table);

  const choosing = await findChoosingSamples(db, input.matrix, { table, samples, groups, subjects });
  if (choosing && tested) {
    [samples, groups] = [pick(samples, choosing.others), restrictGroups(groups, choosing.others)];
    requireInput(
      groupSizes(groups).every(({ subjectCount }) => subjectCount >= least),
      `${choosing.cause}, so a test on those would be circular, and the others are too few. Test the genes in ` +
        'another study, or test all genes.',
    );
  }

  requireAnswerable(groups);

  const matrix = await requestMatrix(db, input.matrix, { ...scope, table, samples });
  if (choosing && tested) matrix.plan.choosingSamples = choosing.columns.length;
  const resolved = { matrix: matrix.input, attribute: attribute.name, levels, subject: subjectName, adjustFor };
  return {
    input: {
      ...resolved,
      independent: subject === null,
      test: input.test ?? null,
      question: questionInput(groups),
      minLog2FoldChange: groups.threshold ?? 0,
    },
    groups,
    matrix,
    table,
    subjects,
    choosing: tested ? null : choosing,
  };
}
