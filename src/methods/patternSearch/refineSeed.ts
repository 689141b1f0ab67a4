import { type Bicluster, isSameBicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';
import type { Background } from './Background.js';
import { fitProfile } from './fitProfile.js';
import { liesIn } from './liesIn.js';
import { weighConditions } from './weighConditions.js';
import { weighGenes } from './weighGenes.js';

/** A core maximises evidence / volume^this, so each member must be worth this share of the average member. */
const CORE_STRICTNESS = 0.8;
/** A pattern whose evidence per cell falls below this share of its core's has no edge: it fades into other genes. */
const EDGE_DENSITY = 0.6;
const SCREENINGS = 3;
const STEPS_PER_SCREENING = 3;
const SCREENED_CONDITIONS = 32;

export interface Candidate extends Bicluster {
  /** The log likelihood ratio against the background, less the cost of naming the genes, conditions and profile. */
  readonly evidence: number;
}

interface RefinementOptions {
  readonly inverted: boolean;
  /** The widest that the core may be. */
  readonly mostConditions: number;
  readonly known: readonly Candidate[];
}

interface Climb extends RefinementOptions {
  readonly strictness: number;
  readonly leastDensity: number;
}

/** Evidence, discounted for volume so that a tight bicluster beats a large, loose one. */
export function meritOf(candidate: Candidate): number {
  return discount(candidate.evidence, volumeOf(candidate), CORE_STRICTNESS);
}

/**
 * Climbs from a seed to the core of its pattern, then to everything that has evidence for it. Co-expression in real
 * data mostly fades by degrees into thousands of genes; there the core is the answer.
 */
export function refineSeed(background: Background, seed: Bicluster, options: RefinementOptions): Candidate | null {
  const start = { ...seed, evidence: 0 };
  const core = climb(background, start, { ...options, strictness: CORE_STRICTNESS, leastDensity: -Infinity });
  if (!core || core.evidence <= 0) return null;
  const whole = climb(background, core, {
    ...options,
    mostConditions: background.matrix.columns,
    strictness: 0,
    leastDensity: (EDGE_DENSITY * core.evidence) / volumeOf(core),
  });
  return whole && whole.evidence >= core.evidence && liesIn(core, whole) ? whole : core;
}

/** Chooses conditions and genes in turn until they settle. It gives up on heading into a better, known bicluster. */
function climb(background: Background, start: Candidate, settings: Climb): Candidate | null {
  let current = start;
  for (let screening = 0; screening < SCREENINGS; screening++) {
    const before = current;
    let candidates: number[] | undefined;
    for (let step = 0; step < STEPS_PER_SCREENING; step++) {
      const narrowed = chooseConditions(background, current, settings);
      if (!narrowed) return null;
      candidates ??= screenGenes(background, narrowed, settings.inverted);
      const next = chooseGenes(background, narrowed, candidates, settings);
      if (!next || next.evidence / volumeOf(next) < settings.leastDensity) return null;
      const settled = isSameBicluster(next, current);
      current = next;
      if (settled) break;
    }
    if (current.evidence <= 0 || isSameBicluster(current, before)) break;
    if (settings.known.some((other) => meritOf(other) > meritOf(current) && liesIn(current, other))) return null;
  }
  return current;
}

/** The best conditions for the genes, and those of the genes that have values there. */
function chooseConditions(
  background: Background,
  current: Candidate,
  { strictness, mostConditions }: Climb,
): Bicluster | null {
  const { values, columns } = background.matrix;
  const height = current.genes.length;
  const geneWorth = Math.max(0, current.evidence) / height;
  const evidence = weighConditions(background, fitProfile(background, current), geneWorth);
  const order = ascendingOrder(evidence).reverse();

  let genes = current.genes;
  let sum = 0;
  let best = { genes, width: 0, score: -Infinity };
  for (let width = 1; width <= mostConditions; width++) {
    const condition = order[width - 1];
    if (width > MINIMUM_SIDE && evidence[condition] <= 0) break;
    const isMissing = (gene: number): boolean => Number.isNaN(values[gene * columns + condition]);
    const missing = current.genes.filter(isMissing).length;
    if (missing > 0) genes = genes.filter((gene) => !isMissing(gene));
    if (genes.length < MINIMUM_SIDE) break;
    // The genes that leave are charged once, below, however many conditions they miss.
    sum += evidence[condition] + geneWorth * missing;
    const net = netEvidence(background, (sum * genes.length) / height, genes.length, width);
    const score = discount(net, genes.length * width, strictness);
    if (width >= MINIMUM_SIDE && score > best.score) best = { genes, width, score };
  }
  return best.width === 0 ? null : { genes: best.genes, conditions: [...order.subarray(0, best.width).sort()] };
}

/** The members and the likeliest other genes, judged on a few of the conditions; later steps weigh only these. */
function screenGenes(background: Background, { genes, conditions }: Bicluster, inverted: boolean): number[] {
  const stride = Math.ceil(conditions.length / SCREENED_CONDITIONS);
  const fit = fitProfile(background, { genes, conditions: conditions.filter((_, at) => at % stride === 0) });
  const ranked = weighGenes(background, fit, { candidates: background.genes, inverted }).genes;
  return [...new Set([...genes, ...ranked.subarray(0, 4 * genes.length + 100)])];
}

function chooseGenes(
  background: Background,
  current: Bicluster,
  candidates: readonly number[],
  { inverted, strictness }: Climb,
): Candidate | null {
  const { conditions } = current;
  const { genes, evidence } = weighGenes(background, fitProfile(background, current), { candidates, inverted });
  let sum = 0;
  let best = { height: 0, net: 0, score: -Infinity };
  for (let height = 1; height <= genes.length; height++) {
    sum += evidence[height - 1];
    const net = netEvidence(background, sum, height, conditions.length);
    const score = discount(net, height * conditions.length, strictness);
    if (height >= MINIMUM_SIDE && score > best.score) best = { height, net, score };
  }
  if (best.height === 0) return null;
  return { genes: [...genes.subarray(0, best.height).sort()], conditions, evidence: best.net };
}

/** The profile was fitted to the members, which costs one gene's evidence and ½ ln(genes) for each of its values. */
function netEvidence(background: Background, sum: number, height: number, width: number): number {
  const naming =
    background.logChoose(background.genes.length, height) + background.logChoose(background.matrix.columns, width);
  return sum * (1 - 1 / height) - (width / 2) * Math.log(height) - naming;
}

function volumeOf({ genes, conditions }: Bicluster): number {
  return genes.length * conditions.length;
}

function discount(evidence: number, volume: number, strictness: number): number {
  return evidence > 0 ? evidence / volume ** strictness : evidence;
}
