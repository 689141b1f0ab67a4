import { zeros } from '../../base/collections.js';
import type { BinnedGenes } from './BinnedGenes.js';
import type { TrainingData } from './Forest.js';
import type { ForestSettings } from './ForestSettings.js';
import type { GrowingNode } from './GrowingNode.js';
import { Workspace } from './Workspace.js';

export const SHORTLIST_LENGTH = 8;

// A node's record in 32-bit words, as assembly/forest/screenGenes.ts reads it.
const HEADER_WORDS = 4;
const ENTRY_WORDS = 3;
const COLUMNS = HEADER_WORDS + SHORTLIST_LENGTH * ENTRY_WORDS;
const NO_GENE = -1;
/** A gain of −∞ in single precision, with a lot that no tie can beat. */
const EMPTY_ENTRY = [0xff800000, 0x7fffffff, NO_GENE];

/** A block of genes has one word of draws for each node, and its rows fit into the processor's second cache. */
const BLOCK_GENES = 32;

/** Up to this length, a loop copies a row sooner than a view of it is made. */
const SHORT_ROW = 48;

const padded = (count: number): number => (count + 3) & ~3;

/**
 * Shortlists the genes that split a node best at 16 evenly spaced thresholds. It takes many nodes at once and goes
 * through the genes in order, because fetching a gene's bins from main memory costs more than scoring them.
 */
export class GeneScreen {
  /** n·ln n, for every weight that a node can have. */
  private readonly terms: Float32Array;

  constructor(
    private readonly binned: BinnedGenes,
    private readonly data: TrainingData,
    private readonly settings: ForestSettings,
  ) {
    this.terms = new Float32Array(data.samples.length + 1).map((_, n) => n * Math.log(n || 1));
  }

  /**
   * For each node, the best of the positions in `data.genes` that `drawFor` gives it, best first. Genes that none of
   * the thresholds can split are left out.
   */
  shortlist(nodes: readonly GrowingNode[], drawFor: (node: GrowingNode) => Int32Array): number[][] {
    const { binned, data, settings, terms } = this;
    const { bins, sampleCount } = binned;
    const blockCount = Math.ceil(data.genes.length / BLOCK_GENES);
    const workspace = new Workspace();
    const termsAt = workspace.reserve(terms.byteLength);
    const rowsAt = workspace.reserve(BLOCK_GENES * 4);
    // The kernel writes up to 32 bytes past a row.
    const rowRooms = Array.from({ length: BLOCK_GENES }, () => workspace.reserve(sampleCount + 8 + 32));
    const nodesAt = workspace.reserve(nodes.length * 4);
    const drawsAt = workspace.reserve(blockCount * nodes.length * 4);
    const records = nodes.map(({ samples, classWeights }) => {
      const classWords = classWeights.reduce((sum, weight) => sum + (weight && 1 + padded(weight)), 0);
      return workspace.reserve((COLUMNS + padded(samples.length) + classWords) * 4);
    });

    const { kernels } = workspace;
    const bytes = new Uint8Array(workspace.buffer);
    const words = new Int32Array(workspace.buffer);
    new Float32Array(workspace.buffer).set(terms, termsAt / 4);
    words.set(records, nodesAt / 4);
    nodes.forEach((node, index) => this.writeRecord(node, words, records[index] / 4));
    const wanted = writeDraws(nodes, drawFor, words.subarray(drawsAt / 4, drawsAt / 4 + blockCount * nodes.length));

    wanted.forEach((genes, block) => {
      if (genes === 0) return;
      for (let place = 0; place < BLOCK_GENES; place++) {
        if (((genes >>> place) & 1) === 0) continue;
        const start = data.genes[block * BLOCK_GENES + place] * sampleCount;
        // Shared memory is copied a word at a time only between equally aligned addresses.
        const rowAt = rowRooms[place] + (start % 8);
        if (sampleCount > SHORT_ROW) bytes.set(bins.subarray(start, start + sampleCount), rowAt);
        else for (let sample = 0; sample < sampleCount; sample++) bytes[rowAt + sample] = bins[start + sample];
        words[rowsAt / 4 + place] = rowAt;
      }
      kernels.screenGenes(
        block * BLOCK_GENES,
        rowsAt,
        genes,
        sampleCount,
        nodesAt,
        drawsAt + block * nodes.length * 4,
        nodes.length,
        settings.minSamplesLeaf,
        Number(settings.criterion === 'GINI'),
        termsAt,
        Number(data.tiesInOrder ?? false),
      );
    });
    return records.map((record) => readShortlist(words, record / 4));
  }

  private writeRecord(
    { samples, weightOf, classWeights, weight, seed }: GrowingNode,
    words: Int32Array,
    at: number,
  ): void {
    const { classOf, classCount } = this.data;
    const padding = this.binned.sampleCount;
    for (let entry = at + HEADER_WORDS; entry < at + COLUMNS; entry += ENTRY_WORDS) words.set(EMPTY_ENTRY, entry);
    let end = at + COLUMNS + padded(samples.length);
    words.fill(padding, end - 3, end).set(samples, at + COLUMNS);

    const nextOfClass = zeros(classCount);
    classWeights.forEach((classWeight, label) => {
      if (classWeight === 0) return;
      words[end++] = classWeight;
      nextOfClass[label] = end;
      end += padded(classWeight);
      words.fill(padding, end - 3, end);
    });
    for (const sample of samples) {
      for (let repeat = 0; repeat < weightOf[sample]; repeat++) words[nextOfClass[classOf[sample]]++] = sample;
    }
    words.set([weight, samples.length, seed, end * 4], at);
  }
}

/** Fills `draws` (blocks × nodes) with a bit for each gene drawn, and returns each block's union. */
function writeDraws(
  nodes: readonly GrowingNode[],
  drawFor: (node: GrowingNode) => Int32Array,
  draws: Int32Array,
): Int32Array {
  const union = new Int32Array(draws.length / nodes.length);
  const drawn = new Int32Array(union.length);
  for (let index = 0; index < nodes.length; index++) {
    const positions = drawFor(nodes[index]);
    for (let draw = 0; draw < positions.length; draw++) drawn[positions[draw] >> 5] |= 1 << (positions[draw] & 31);
    for (let block = 0; block < union.length; block++) {
      draws[block * nodes.length + index] = drawn[block];
      union[block] |= drawn[block];
      drawn[block] = 0;
    }
  }
  return union;
}

function readShortlist(words: Int32Array, at: number): number[] {
  const positions = [];
  for (let entry = at + HEADER_WORDS; entry < at + COLUMNS; entry += ENTRY_WORDS) {
    if (words[entry + 2] !== NO_GENE) positions.push(words[entry + 2]);
  }
  return positions;
}
