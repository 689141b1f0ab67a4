import { pick } from '../../base/collections.js';
import { correlation } from '../comparison/correlation.js';
import { gather } from '../statistics/moments.js';
import type { Background } from './Background.js';
import { sharedPlaces } from './liesIn.js';
import { activityAt, leastSameProfile, type Programme } from './Programme.js';

export interface Likeness {
  readonly sharedGeneCount: number;
  /** The size of the correlation, at the later one's conditions, between it and the genes that only the earlier has. */
  readonly correlation: number;
  readonly repeats: boolean;
}

/**
 * A programme repeats an earlier one if the smaller has most of its genes in the larger, unless they hold in mostly
 * different conditions. It also does if the earlier one's other genes have its profile, as closely as its own genes do.
 * The shared genes are left out of that, so that biclusters which merely overlap stay apart.
 */
export function compareProgrammes(background: Background, later: Programme, earlier: Programme): Likeness {
  const { conditions } = later;
  const places = sharedPlaces(earlier.genes, later.genes);
  const others = gather(earlier.activity, conditions);
  if (places.length > 0) {
    const shared = { genes: pick(earlier.genes, places), signs: pick(earlier.signs, places) };
    conditions.forEach((condition, at) => (others[at] -= activityAt(background, shared, condition)));
  }
  const hasOthers = places.length < earlier.genes.length;
  const size = hasOthers ? Math.abs(correlation(gather(later.activity, conditions), others) ?? 0) : 1;
  const isMostOf = (count: number, side: 'genes' | 'conditions'): boolean =>
    2 * count > Math.min(later[side].length, earlier[side].length);
  const sharesCells =
    isMostOf(places.length, 'genes') && isMostOf(sharedPlaces(conditions, earlier.conditions).length, 'conditions');
  const sharesProfile = !hasOthers || size > Math.max(later.cohesion, leastSameProfile(conditions.length));
  return { sharedGeneCount: places.length, correlation: size, repeats: sharesCells || sharesProfile };
}
