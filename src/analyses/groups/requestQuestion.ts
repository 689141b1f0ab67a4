import { indexOfEach, pick, sum } from '../../base/collections.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { counted, listed, quote, unknownName } from '../../base/wording.js';
import type { AttributeContent } from '../../catalog/samples/describeAttribute.js';
import { requireLevels, type SampleTable } from '../../catalog/samples/SampleTable.js';
import type { GroupsInput, LevelWeightInput, QuestionInput } from '../../generated/graphql.js';
import { cellsOf, type Groups, isSigned, type Question } from './Groups.js';
import { Observations } from './Observations.js';
import { trendKnots } from './questionColumns.js';

/** Thirds written as 0.333 still add up to nothing. */
const ROUNDING = 0.01;

/** The samples' levels of an attribute that were asked for, or else all of them with the reference first. */
export function chooseLevels(
  attribute: AttributeContent,
  requested: GroupsInput['levels'],
  samples: number[],
): string[] {
  if (requested) {
    requireLevels(attribute, requested);
    requireInput(new Set(requested).size === requested.length, '`levels` names a level twice.');
    return requested;
  }
  const present = new Set(pick(attribute.values, samples));
  const ordered = new Set([attribute.reference, ...attribute.levels]);
  return [...ordered].filter((level): level is string => level !== null && present.has(level));
}

function weightsOf(given: readonly LevelWeightInput[], { attribute, levels }: Groups): number[] {
  const weightOf = new Map(given.map(({ level, weight }) => [level, weight]));
  requireInput(weightOf.size === given.length, '`weights` names a level twice.');
  const stranger = given.find(({ level }) => !levels.includes(level));
  if (stranger) throw unknownName(`compared level of "${attribute}" named`, stranger.level, levels);
  const weights = levels.map((level) => weightOf.get(level) ?? 0);
  const [rising, falling] = [1, -1].map((sign) => sum(weights.map((weight) => Math.max(0, sign * weight))));
  requireInput(
    rising > 0 && Math.abs(rising - falling) <= ROUNDING * rising,
    'The weights must add up to 0, as 1, -0.5 and -0.5 do, and not all be 0. Otherwise they ask whether genes are ' +
      'expressed, not whether they differ.',
  );
  return weights.map((weight) => (weight < 0 ? weight * (rising / falling) : weight));
}

function requireTrend(groups: Groups, degrees: number): void {
  const { attribute, levels } = groups;
  const words = levels.filter((level) => !Number.isFinite(Number(level)));
  requireInput(words.length === 0, `A trend needs numbers, and "${attribute}" has ${listed(words, 3)}.`);
  const knots = levels.length > degrees ? trendKnots(groups, degrees, new Observations(groups).leaders) : [];
  requireInput(
    new Set(knots).size > degrees && new Set(levels.map(Number)).size > degrees,
    `These samples have ${counted(levels.length, 'value')} of "${attribute}", which are too few or too unevenly ` +
      `filled for ${degrees === 1 ? 'a trend' : `a curve of ${degrees} degrees. Ask for fewer`}.`,
  );
}

function requireEveryPair(groups: Groups, { attribute, levels }: Question & { kind: 'INTERACTION' }): void {
  requireInput(
    levels.length > 1,
    `An interaction needs two levels of "${attribute}", and these samples have ${levels.length}.`,
  );
  const filled = new Set(cellsOf(groups));
  for (let cell = 0; cell < groups.levels.length * levels.length; cell++) {
    if (filled.has(cell)) continue;
    const [group, level] = [groups.levels[Math.floor(cell / levels.length)], levels[cell % levels.length]];
    throw new OntomicsError(
      'CONFOUNDED_DESIGN',
      `No sample is both ${quote(group)} in "${groups.attribute}" and ${quote(level)} in "${attribute}", so their ` +
        'interaction cannot be estimated. Choose `levels` of which every pair has samples.',
    );
  }
}

/** The samples that an interaction can use, and what gives its question over any of them. */
export function requestCrossing(
  table: SampleTable,
  { attribute: grouping, adjustFor, question }: GroupsInput,
  samples: number[],
): { samples: number[]; over?: (samples: number[]) => Question } {
  if (!question?.interactionWith) return { samples };
  const crossed = table.attribute(question.interactionWith.attribute);
  const { name, values } = crossed;
  requireInput(name !== grouping, '`interactionWith` must name another attribute than the one that forms the groups.');
  requireInput(!adjustFor?.includes(name), `"${name}" is part of the interaction, so leave it out of \`adjustFor\`.`);
  const levels = chooseLevels(crossed, question.interactionWith.levels, samples);
  const numberOf = indexOfEach<string | null>(levels);
  return {
    samples: samples.filter((sample) => numberOf.has(values[sample])),
    over: (used) => ({
      kind: 'INTERACTION',
      attribute: name,
      levels,
      levelOf: used.map((sample) => numberOf.get(values[sample])!),
    }),
  };
}

/** The groups with their question and threshold. `crossing` is the question if it is an interaction. */
export function withQuestion(
  groups: Groups,
  { question: given, minLog2FoldChange }: GroupsInput,
  crossing?: Question,
): Groups {
  const question = given?.weights
    ? { kind: 'WEIGHTS' as const, weights: weightsOf(given.weights, groups) }
    : given?.trend
      ? { kind: 'TREND' as const, degrees: given.trend }
      : crossing;
  const asked = { ...groups, question, threshold: minLog2FoldChange || undefined };
  requireInput(
    !asked.threshold || isSigned(asked) || groups.levels.length < 2,
    '`minLog2FoldChange` needs one fold change for each gene: two groups, `weights`, two groups crossed with two ' +
      'levels, or a straight trend.',
  );
  return asked;
}

/** Refuses an interaction or a trend that these samples cannot answer. */
export function requireAnswerable(groups: Groups): void {
  const { question } = groups;
  if (question?.kind === 'INTERACTION') requireEveryPair(groups, question);
  if (question?.kind === 'TREND') requireTrend(groups, question.degrees);
}

/** The question as the API takes it, with nothing left open. */
export function questionInput({ levels, question }: Groups): QuestionInput | null {
  if (question?.kind === 'TREND') return { trend: question.degrees };
  if (question?.kind === 'INTERACTION')
    return { interactionWith: { attribute: question.attribute, levels: question.levels } };
  const weights = question?.weights.flatMap((weight, group) => (weight === 0 ? [] : { level: levels[group], weight }));
  return weights ? { weights } : null;
}
