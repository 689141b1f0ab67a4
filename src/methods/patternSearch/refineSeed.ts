import { type Bicluster, isSameBicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';
import type { Background } from './Background.js';
import { fitProfile } from './fitProfile.js';
import { weighConditions } from './weighConditions.js';
import { weighGenes } from './weighGenes.js';

/** Each step maximises evidence / volume^strictness, so a member must be worth that share of the average member. */
const CORE: Strictness = { genes: 0.8, conditions: 2 / 3 };
const WHOLE: Strictness = { genes: 0, conditions: 0 };
/** A pattern that draws in more than this many times its core's genes has no edge: it fades into the other genes. */
const EDGE_GROWTH = 2;
const SCREENINGS = 3;
const STEPS_PER_SCREENING = 3;
const SCREENED_CONDITIONS = 32;

export interface Candidate extends Bicluster {
  /** The log likelihood ratio against the background, less the cost of naming the genes, conditions and profile. */
  readonly evidence: number;
}

interface Strictness {
  readonly genes: number;
  readonly conditions: number;
}

interface Climb {
  readonly inverted: boolean;
  readonly strictness: Strictness;
  readonly mostGenes: number;
}

/** Evidence, discounted for volume so that a tight bicluster beats a large, loose one. */
export function meritOf({ genes, conditions, evidence }: Candidate): number {
  return evidence / (genes.length * conditions.length) ** CORE.genes;
}

/**
 * Climbs from a seed to the core of its pattern, then to everything that has evidence for it. Co-expression in real
 * data mostly fades by degrees into thousands of genes; there the core is the answer.
 */
export function refineSeed(background: Background, seed: Bicluster, inverted: boolean): Candidate | null {
  const core = climb(background, { ...seed, evidence: 0 }, { inverted, strictness: CORE, mostGenes: Infinity });
  if (!core || core.evidence <= 0) return null;
  const whole = climb(background, core, { inverted, strictness: WHOLE, mostGenes: EDGE_GROWTH * core.genes.length });
  return whole && whole.evidence >= core.evidence ? whole : core;
}

/** Chooses conditions and genes in turn until they settle. */
function climb(background: Background, start: Candidate, settings: Climb): Candidate | null {
  let current = start;
  for (let screening = 0; screening < SCREENINGS; screening++) {
    const before = current;
    let candidates: number[] | undefined;
    for (let step = 0; step < STEPS_PER_SCREENING; step++) {
      const narrowed = chooseConditions(background, current, settings.strictness.conditions);
      if (!narrowed) return null;
      candidates ??= screenGenes(background, narrowed, settings.inverted);
      const next = chooseGenes(background, narrowed, candidates, settings);
      if (!next || next.genes.length > settings.mostGenes) return null;
      const settled = isSameBicluster(next, current);
      current = next;
      if (settled) break;
    }
    if (current.evidence <= 0 || isSameBicluster(current, before)) break;
  }
  return current;
}

/** The best conditions for the genes, and those of the genes that have values there. */
function chooseConditions(background: Background, current: Candidate, strictness: number): Bicluster | null {
  const { values, columns } = background.matrix;
  const height = current.genes.length;
  const geneWorth = Math.max(0, current.evidence) / height;
  const evidence = weighConditions(background, fitProfile(background, current), geneWorth);
  const order = ascendingOrder(evidence).reverse();

  let genes = current.genes;
  let sum = 0;
  let best = { genes, width: 0, score: -Infinity };
  for (let width = 1; width <= columns; width++) {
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
    const score = discount(net, height * conditions.length, strictness.genes);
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

function discount(evidence: number, volume: number, strictness: number): number {
  return evidence > 0 ? evidence / volume ** strictness : evidence;
}
