import { indexes, pick } from '../../base/collections.js';
import type { AttributeContent } from '../../catalog/samples/describeAttribute.js';
import { splineKnots } from '../../methods/linearModel/splineBasis.js';
import { categoricalAssociation } from '../../methods/statistics/association.js';
import { createKruskalWallis } from '../../methods/statistics/kruskalWallis.js';
import type { Design } from './Design.js';
import { type Covariate, type Groups, restrictGroups, toCovariate } from './Groups.js';
import { Observations } from './Observations.js';

export interface Association {
  attribute: string;
  strength: number;
  log10P: number;
  confounded: boolean;
}

const REPORTED_LOG10_P = Math.log10(0.05);

const TREND_PARTS = 4;

/** By column, its group. Along a trend every sample may have a level of its own, so those are taken in a few ranges. */
function rangesOf({ levels, groupOf, question }: Groups): number[] {
  if (question?.kind !== 'TREND' || levels.length <= TREND_PARTS) return groupOf;
  const values = pick(levels, groupOf).map(Number);
  const borders = splineKnots(values, TREND_PARTS).slice(1, -1);
  return values.map((value) => borders.filter((border) => value > border).length);
}

function testAssociation(groups: Groups, covariate: Covariate): Omit<Association, 'attribute'> | null {
  const observations = new Observations(groups);
  // A subject's sex or batch counts once, however many samples it gave.
  const columns = observations.haveOneValueOf(covariate) ? observations.leaders : indexes(groups.groupOf.length);
  const [groupOf, values] = [pick(rangesOf(groups), columns), pick(covariate.values, columns)];
  let association: { strength: number; log10P: number } | null = null;
  if (covariate.kind === 'NUMERIC') {
    const test = createKruskalWallis(groupOf, groups.levels.length)(Float64Array.from(values));
    association = test && { strength: Math.sqrt(test.effectSize), log10P: test.log10P };
  } else if (new Set(values).size <= columns.length / 2) {
    // With more levels than that it is a name or a date rather than a factor, and would go with anything.
    association = categoricalAssociation(groupOf, values, { seed: 1 });
  }
  if (!association) return null;
  const confounded =
    observations.canFit([covariate]) &&
    observations.linearModel([covariate]).confounded &&
    !observations.linearModel([]).confounded;
  return { ...association, confounded };
}

/** The attributes that go with the groups, each judged on the samples that have a value for it. */
export function findAssociations({ samples, groups }: Design, attributes: readonly AttributeContent[]): Association[] {
  const asked = [
    groups.attribute,
    groups.subject,
    groups.question?.kind === 'INTERACTION' && groups.question.attribute,
  ];
  return attributes
    .filter(({ name }) => !asked.includes(name))
    .flatMap((attribute) => {
      const columns = indexes(samples.length).filter((column) => attribute.values[samples[column]] !== null);
      const tested = testAssociation(restrictGroups(groups, columns), toCovariate(attribute, pick(samples, columns)));
      return tested && (tested.confounded || tested.log10P < REPORTED_LOG10_P)
        ? [{ attribute: attribute.name, ...tested }]
        : [];
    })
    .sort((first, second) => second.strength - first.strength);
}
