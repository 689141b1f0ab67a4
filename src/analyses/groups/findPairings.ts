import { groupBy, indexes, pick } from '../../base/collections.js';
import type { AttributeContent } from '../../catalog/samples/describeAttribute.js';
import type { Design } from './Design.js';
import { cellsOf } from './Groups.js';
import { Observations } from './Observations.js';

/** Studies lose a sample here and there, so not every one needs a partner. */
const LEAST_PAIRED_SHARE = 0.8;

/** Whether no level occurs twice in a group, and nearly every observation shares its level with one of another group. */
function pairsUp({ members }: Observations, groupOf: number[], valueOf: (string | null)[]): boolean {
  const levelOf = members.map(([column]) => valueOf[column]);
  if (members.some((columns, observation) => columns.some((column) => valueOf[column] !== levelOf[observation])))
    return false;
  const known = indexes(members.length).filter((observation) => levelOf[observation] !== null);
  const sets = [...groupBy(known, (observation) => levelOf[observation]).values()].filter(({ length }) => length > 1);
  return (
    sets.every((set) => new Set(pick(groupOf, set)).size === set.length) &&
    sets.flat().length >= LEAST_PAIRED_SHARE * members.length
  );
}

/** The attributes that look like pairs which the design ignores, as a cell line does that is in each group once. */
export function findPairings({ samples, groups }: Design, attributes: readonly AttributeContent[]): string[] {
  const observations = new Observations(groups);
  const cellOf = pick(cellsOf(groups), observations.leaders);
  // Where most observations are alone in their group, no attribute occurs twice in one.
  if (2 * new Set(cellOf).size > cellOf.length) return [];
  const pairing = attributes.filter(({ values }) => pairsUp(observations, cellOf, pick(values, samples)));
  const isModelled = ({ name }: AttributeContent): boolean =>
    groups.covariates.some((covariate) => covariate.name === name && covariate.kind !== 'NUMERIC');
  return observations.subjectUse === 'COVARIATE' || pairing.some(isModelled) ? [] : pairing.map(({ name }) => name);
}
