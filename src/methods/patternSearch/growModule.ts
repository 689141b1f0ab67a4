import { evenlySpaced, indexes, pick, sum } from '../../base/collections.js';
import { type Bicluster, isSameBicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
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
/** A module has an edge if the certain genes are at most so many times its members. */
const EDGE_RATIO = 2;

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
    const candidates = screen(search, core, { free: 3 * height + 100, taken: EDGE_RATIO * height });
    for (let step = 0; step < STEPS; step++) {
      const { members, all } = chooseMembers(search, core, candidates);
      if (members.length < MINIMUM_SIDE) return null;
      core = { genes: members, conditions: core.conditions };
      whole = all.length <= EDGE_RATIO * members.length ? { genes: all, conditions: core.conditions } : core;
    }
    if (isSameBicluster(before, core)) break;
  }
  const evidence = weigh(search, whole).evidence - costOfNaming(background, whole.genes);
  // A module that chance could give is still listed, after all others, as in a small study it may well be real.
  return { ...whole, evidence: Math.max(1, evidence) };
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

/** `members` are the free genes that follow nearly as well as the leaders; `all` adds any that follow for certain. */
function chooseMembers(
  { background, inverted, isTaken }: ModuleSearch,
  current: Bicluster,
  candidates: readonly number[],
): Record<'members' | 'all', number[]> {
  const signed = correlateWithMembers(background.matrix, withSigns(background, current, inverted), candidates);
  const strengths = signed.map((correlation) => (inverted ? Math.abs(correlation) : Math.max(0, correlation)));
  // The likelihood ratio's inverse bounds a correlation's p-value.
  const logChances = strengths.map(
    (strength, at) =>
      background.namingCosts[candidates[at]] - evidenceOfCorrelation(strength, current.conditions.length - 2),
  );
  const places = indexes(candidates.length).filter((at) => strengths[at] > 0);
  const free = places.filter((at) => !isTaken[candidates[at]] && logChances[at] < Math.log(BY_CHANCE.members));
  const leaders = pick(strengths, free)
    .sort((first, second) => second - first)
    .slice(0, LEADERS.count);
  const lead = sum(leaders) / leaders.length;
  const unexplained = LEADERS.unexplainedRatio * Math.max(1e-6, 1 - lead ** 2);
  const least = Math.max(LEADERS.correlationShare * lead, Math.sqrt(Math.max(0, 1 - unexplained)));
  const members = new Set(free.filter((at) => strengths[at] >= least));
  const all = places.filter((at) => members.has(at) || logChances[at] < Math.log(BY_CHANCE.certain));
  return { members: pick(candidates, [...members]), all: pick(candidates, all) };
}
