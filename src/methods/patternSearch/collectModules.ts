import { chunks, evenlySpaced } from '../../base/collections.js';
import { MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import { byDeviation, isLarge } from './Background.js';
import type { Partnership } from './findPartners.js';
import type { Programme } from './Programme.js';
import { DESCRIBE_PROGRAMME, FIND_PARTNERS, GROW_MODULE, type Search } from './searchKernels.js';
import type { SearchOptions } from './SearchOptions.js';

/** With fewer conditions, one bit a cell says too little to find a gene's partners by. */
const CONDITIONS_FOR_BITS = 64;
/** So many of the most variable genes are tried, and as many spread over the rest. */
const ANCHORS = { byBits: 2000, byValues: 500 };
const ANCHORS_PER_BATCH = 250;
/** Some modules will turn out to repeat others. */
const MODULES = { base: 50, perBicluster: 1.5 };
/** So many modules of a large matrix are grown side by side, and so learn nothing from each other. */
const MODULES_PER_WAVE = 8;

/** Grows a module from each gene that no earlier module explains, the most variable genes first. */
export async function collectModules(search: Search, options: SearchOptions): Promise<Programme[]> {
  const { background, threads } = search;
  const { count, inverted, onProgress } = options;
  const seeds = (await drawSeeds(search, inverted)).reverse();
  const seedCount = seeds.length;
  const wanted = MODULES.base + MODULES.perBicluster * count;
  const isTaken = new Uint8Array(background.matrix.rows);
  const modules: Programme[] = [];
  while (seeds.length > 0 && modules.length < wanted) {
    const grown = await Promise.all(
      takeWave(seeds, isTaken, isLarge(background.matrix) ? MODULES_PER_WAVE : 1).map(async (seed) => {
        const candidate = await threads.run(GROW_MODULE, { background, seed, inverted, isTaken });
        return candidate && threads.run(DESCRIBE_PROGRAMME, { background, candidate, inverted });
      }),
    );
    for (const { followers, ...programme } of grown.filter((own) => own !== null)) {
      modules.push(programme);
      for (const gene of followers) isTaken[gene] = 1;
    }
    onProgress?.(Math.min(1, Math.max(modules.length / wanted, 1 - seeds.length / seedCount)));
  }
  return modules;
}

async function drawSeeds({ background, threads }: Search, inverted: boolean): Promise<Partnership[]> {
  const usesBits = background.matrix.columns >= CONDITIONS_FOR_BITS;
  const half = usesBits ? ANCHORS.byBits : ANCHORS.byValues;
  const genes = byDeviation(background);
  const anchors = [...genes.slice(0, half), ...evenlySpaced(genes.slice(half), half)];
  if (!usesBits) return anchors.map((anchor) => ({ anchor, genes: [anchor] }));
  const batches = chunks(anchors, ANCHORS_PER_BATCH).map((some) => ({ background, inverted, anchors: some }));
  return (await threads.map(FIND_PARTNERS, batches)).flat();
}

/** Takes from the end up to `size` seeds that are mostly free and apart from each other, and gives their free genes. */
function takeWave(seeds: Partnership[], isTaken: Uint8Array, size: number): number[][] {
  const wave: number[][] = [];
  while (seeds.length > 0 && wave.length < size) {
    const { anchor, genes } = seeds.pop()!;
    if (isTaken[anchor] || wave.some((other) => other.includes(anchor))) continue;
    const free = genes.filter((gene) => !isTaken[gene]);
    if (free.length >= Math.max(genes.length / 2, Math.min(MINIMUM_SIDE, genes.length))) wave.push(free);
  }
  return wave;
}
