import { evenlySpaced, indexes, sum } from '../../base/collections.js';
import { type Bicluster, isSameBicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import { sortValues } from '../statistics/sortValues.js';
import { type Background, costOfNaming } from './Background.js';
import { type Candidate, chooseConditions } from './climbOnce.js';
import {
  correlateWithMembers,
  evidenceOfCorrelation,
  evidenceOfRanks,
  sumOfMembers,
  withSigns,
} from './correlateWithMembers.js';
import { fitProfile } from './fitProfile.js';
import { highestScores } from './highestScores.js';
import { correlateGenes } from './scanGenes.js';

const SCREENINGS = 4;
const STEPS = 2;
const SCREENED_CONDITIONS = 128;
/** A lone gene starts with so many partners. */
const PARTNERS = 5;
/** Fewer genes cannot tell in which conditions they agree. */
const GENES_TO_CHOOSE_CONDITIONS = 10;
/** The best so many genes are the leaders. A member has this share of their correlation, and at most so many times their unexplained variance. */
const LEADERS = { count: 10, correlationShare: 0.8, unexplainedRatio: 2 };
/** How many unrelated genes of the matrix may at most pass for members, and for certain ones. */
const BY_CHANCE = { members: 10, certain: 0.05 };
/** Genes of one programme mostly move one way, and half of those that fit by luck do not. So those need 55 times the odds. */
const MIRRORING_COST = 4;
/**
 * A module has an edge if its certain genes are at most so many times its members, or if this share of them have twice
 * the evidence that they need. Real co-expression mostly fades by degrees instead. Without such a gap, it takes in
 * the genes of earlier modules only up to `takenShare`, or it would become a copy of them.
 */
const EDGE = { ratio: 2, clearShare: 0.9, takenShare: 1 / 3 };
/** A module that chance could give keeps this share of its evidence, since in a small study it may well be real. */
const LEAST_EVIDENCE_SHARE = 0.25;

interface ModuleSearch {
  readonly background: Background;
  readonly inverted: boolean;
  /** Marks the genes that earlier modules explain. They would draw every later one to themselves. */
  readonly isTaken: Uint8Array;
}

/**
 * A set of genes that are correlated over most of the conditions or a large part of them, however noisily. Conditions
 * and genes are chosen in turn, starting from the seed's genes and all their conditions.
 */
export function growModule({ seed, ...search }: ModuleSearch & { seed: number[] }): Candidate | null {
  const { background } = search;
  const { values, columns } = background.matrix;
  const conditions = indexes(columns).filter((at) => seed.every((gene) => !Number.isNaN(values[gene * columns + at])));
  if (conditions.length < MINIMUM_SIDE) return null;
  const genes = seed.length > 1 ? seed : screen(search, { genes: seed, conditions }, { free: PARTNERS, taken: 0 });
  if (genes.length < MINIMUM_SIDE) return null;

  let core: Bicluster = { genes, conditions };
  let whole = core;
  for (let screening = 0; screening < SCREENINGS; screening++) {
    const before = core;
    const height = core.genes.length;
    if (height >= GENES_TO_CHOOSE_CONDITIONS) core = settleConditions(search, core);
    const candidates = screen(search, core, { free: 3 * height + 100, taken: EDGE.ratio * height });
    for (let step = 0; step < STEPS; step++) {
      const { members, withEdge } = chooseMembers(search, core, candidates);
      if (members.length < MINIMUM_SIDE) return null;
      core = { genes: members, conditions: core.conditions };
      whole = { genes: withEdge, conditions: core.conditions };
    }
    if (isSameBicluster(before, core)) break;
  }
  const { evidence } = weigh(search, whole);
  const net = evidence - costOfNaming(background, whole.genes);
  return { ...whole, evidence: Math.max(1, LEAST_EVIDENCE_SHARE * evidence, net) };
}

function weigh({ background, inverted }: ModuleSearch, { genes, conditions }: Bicluster): Candidate {
  const evidence = evidenceOfRanks(background, withSigns(background, { genes, conditions }, inverted));
  return { genes, conditions, evidence };
}

/** Takes the conditions at which the genes fit their profile, for as long as that adds evidence. */
function settleConditions(search: ModuleSearch, start: Bicluster): Bicluster {
  const { background } = search;
  const rules = { strictness: 0, mostConditions: background.matrix.columns };
  let current = weigh(search, start);
  for (let step = 0; step < STEPS; step++) {
    const chosen = chooseConditions(background, { ...fitProfile(background, current), ...current }, rules);
    if (!chosen || isSameBicluster(chosen, current)) break;
    const next = weigh(search, chosen);
    if (next.evidence <= current.evidence) break;
    current = next;
  }
  return current;
}

/** The members, so many of the free genes that follow them best, and the taken ones among so many best of all. */
function screen(
  { background, inverted, isTaken }: ModuleSearch,
  { genes, conditions }: Bicluster,
  counts: { free: number; taken: number },
): number[] {
  const sample = withSigns(background, { genes, conditions: evenlySpaced(conditions, SCREENED_CONDITIONS) }, inverted);
  const scores = correlateGenes(background, sample.conditions, sumOfMembers(background.matrix, sample), inverted);
  for (const gene of genes) scores[gene] = NaN;
  const taken = highestScores(scores, counts.taken, 0).filter((gene) => isTaken[gene]);
  for (let gene = 0; gene < scores.length; gene++) if (isTaken[gene]) scores[gene] = NaN;
  return [...genes, ...taken, ...highestScores(scores, counts.free, 0)].sort((first, second) => first - second);
}

/** `members` are the free genes that follow nearly as well as the leaders; `withEdge` adds the rest up to an edge. */
function chooseMembers(
  search: ModuleSearch,
  current: Bicluster,
  candidates: readonly number[],
): Record<'members' | 'withEdge', number[]> {
  const followers = weighFollowers(search, current, candidates);
  const free = followers.filter(({ isTaken, logChance }) => !isTaken && logChance < Math.log(BY_CHANCE.members));
  const strengths = sortValues(new Float64Array(free.map(({ strength }) => strength)));
  const leaders = strengths.slice(-LEADERS.count).reverse();
  const lead = sum(leaders) / leaders.length;
  const unexplained = LEADERS.unexplainedRatio * Math.max(1e-6, 1 - lead ** 2);
  const least = Math.max(LEADERS.correlationShare * lead, Math.sqrt(Math.max(0, 1 - unexplained)));
  const members = new Set(free.filter(({ strength }) => strength >= least));

  const all = followers.filter((own) => members.has(own) || own.logChance < Math.log(BY_CHANCE.certain));
  const clear = all.filter(({ logChance, cost }) => logChance < 2 * Math.log(BY_CHANCE.certain) - cost);
  // If most candidates are certain, the screening has cut the module short, and no edge is in sight.
  const hasGap = clear.length >= EDGE.clearShare * all.length && 2 * all.length <= candidates.length + members.size;
  const untaken = all.filter(({ isTaken }) => !isTaken);
  const widest = untaken.length >= (1 - EDGE.takenShare) * all.length ? all : untaken;
  const wider = all.length <= EDGE.ratio * members.size ? widest : members;
  const genesOf = (some: Iterable<Follower>): number[] => Array.from(some, ({ gene }) => gene);
  return { members: genesOf(members), withEdge: genesOf(hasGap ? all : wider) };
}

interface Follower {
  readonly gene: number;
  readonly isTaken: boolean;
  /** Its correlation with the members, or the size of that. */
  readonly strength: number;
  /** −ln of its prior, with its sign. */
  readonly cost: number;
  /** ln of a bound on the number of unrelated genes that would do as well: the inverse likelihood ratio bounds p. */
  readonly logChance: number;
}

function weighFollowers(
  { background, inverted, isTaken }: ModuleSearch,
  current: Bicluster,
  candidates: readonly number[],
): Follower[] {
  const signed = withSigns(background, current, inverted);
  const invertedShare = (signed.signs.filter((sign) => sign < 0).length + 0.5) / (current.genes.length + 1);
  const [upright, mirrored] = [-Math.log(2 * (1 - invertedShare)), MIRRORING_COST - Math.log(2 * invertedShare)];
  const all = correlateWithMembers(background.matrix, signed, candidates).map((correlation, at) => {
    const gene = candidates[at];
    const strength = inverted ? Math.abs(correlation) : correlation;
    const cost = background.namingCosts[gene] + (correlation < 0 ? mirrored : upright);
    const logChance = cost - evidenceOfCorrelation(strength, current.conditions.length - 2);
    return { gene, isTaken: isTaken[gene] === 1, strength, cost, logChance };
  });
  return all.filter(({ strength }) => strength > 0);
}
