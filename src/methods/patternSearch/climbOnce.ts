import { evenlySpaced } from '../../base/collections.js';
import { type Bicluster, isSameBicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';
import { type Background, logChoose } from './Background.js';
import { fitProfile, type ProfileFit } from './fitProfile.js';
import { highestScores } from './highestScores.js';
import { screenGenes } from './scanGenes.js';
import { weighConditions } from './weighConditions.js';
import { weighGenes } from './weighGenes.js';

const STEPS = 3;
const SCREENED_CONDITIONS = 64;

export interface Candidate extends Bicluster {
  /** The log likelihood ratio against the background, less the cost of naming the genes, conditions and profile. */
  readonly evidence: number;
}

export interface ClimbRules {
  readonly inverted: boolean;
  readonly mostConditions: number;
  /** The climb maximises evidence / volume^this. */
  readonly strictness: number;
  /** It fails if the evidence per cell falls below this. */
  readonly leastDensity: number;
}

/** Screens all genes once, and then chooses conditions and genes in turn for a few steps, or until they settle. */
export function climbOnce(input: { background: Background; start: Candidate; rules: ClimbRules }): Candidate | null {
  const { background, start, rules } = input;
  let current = start;
  let candidates: Int32Array | undefined;
  let fit: ProfileFit | undefined;
  const fitOf = (bicluster: Bicluster): ProfileFit =>
    fit && isSameBicluster(fit, bicluster) ? fit : (fit = fitProfile(background, bicluster));
  for (let step = 0; step < STEPS; step++) {
    const narrowed = chooseConditions(background, { ...fitOf(current), evidence: current.evidence }, rules);
    if (!narrowed) return null;
    candidates ??= likeliestGenes(background, narrowed, rules.inverted);
    const next = chooseGenes(background, fitOf(narrowed), candidates, rules);
    if (!next || next.evidence / volumeOf(next) < rules.leastDensity) return null;
    if (isSameBicluster(next, current)) return next;
    current = next;
  }
  return current;
}

/** The best conditions for the genes, and those of the genes that have values there. */
export function chooseConditions(
  background: Background,
  current: Candidate & ProfileFit,
  { strictness, mostConditions }: Pick<ClimbRules, 'strictness' | 'mostConditions'>,
): Bicluster | null {
  const { values, columns } = background.matrix;
  const height = current.genes.length;
  const geneWorth = Math.max(0, current.evidence) / height;
  const evidence = weighConditions(background, current, geneWorth);
  const order = ascendingOrder(evidence).reverse();

  let genes = current.genes;
  let sum = 0;
  let best = { genes, width: 0, score: -Infinity };
  for (let width = 1; width <= mostConditions; width++) {
    const condition = order[width - 1];
    if (width > MINIMUM_SIDE && evidence[condition] <= 0) break;
    const isMissing = (gene: number): boolean => Number.isNaN(values[gene * columns + condition]);
    const missing = background.hasMissing ? current.genes.filter(isMissing).length : 0;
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
function likeliestGenes(background: Background, { genes, conditions }: Bicluster, inverted: boolean): Int32Array {
  const fit = fitProfile(background, { genes, conditions: evenlySpaced(conditions, SCREENED_CONDITIONS) });
  const evidence = screenGenes(background, fit, inverted);
  for (const gene of genes) evidence[gene] = NaN;
  return new Int32Array(highestScores(evidence, 3 * genes.length + 100).concat(genes)).sort();
}

function chooseGenes(
  background: Background,
  current: ProfileFit,
  candidates: Int32Array,
  { inverted, strictness }: ClimbRules,
): Candidate | null {
  const { conditions } = current;
  const { genes, evidence } = weighGenes(background, current, { candidates, inverted });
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
    logChoose(background, background.genes.length, height) + logChoose(background, background.matrix.columns, width);
  return sum * (1 - 1 / height) - (width / 2) * Math.log(height) - naming;
}

export function volumeOf({ genes, conditions }: Bicluster): number {
  return genes.length * conditions.length;
}

export function discount(evidence: number, volume: number, strictness: number): number {
  return evidence > 0 ? evidence / volume ** strictness : evidence;
}
