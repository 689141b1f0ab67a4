import { createKernels, memoryUpTo } from '../biclustering/biclusterKernels.js';
import type { Background } from './Background.js';

/** A gene's cuts take one vector of this many bytes. */
const MOST_CUTS = 16;

const kernels = createKernels();

/**
 * Holds a list of genes, each with slots of grades, and counts for every condition and slot the genes whose grade lies
 * in it. The thread has one kernel memory, so only the latest tally works.
 */
export class SlotTally {
  private readonly at: Record<'grades' | 'cuts' | 'genes' | 'conditions' | 'totals', number>;
  private readonly words: Int32Array;
  private height = 0;
  private slots = 0;

  constructor(private readonly background: Background) {
    const { grades, gradeStride, matrix } = background;
    const start = kernels.workspace.value;
    const cuts = start + grades.length;
    const totals = cuts + MOST_CUTS * matrix.rows;
    const conditions = totals + 4 * MOST_CUTS * gradeStride;
    this.at = { grades: start, cuts, totals, conditions, genes: conditions + 4 * MOST_CUTS };
    const buffer = memoryUpTo(kernels, this.at.genes + 4 * matrix.rows);
    new Uint8Array(buffer).set(grades, start);
    this.words = new Int32Array(buffer);
  }

  get genes(): number[] {
    return [...this.words.subarray(this.at.genes / 4, this.at.genes / 4 + this.height)];
  }

  /** Starts anew with the varying genes that pass. */
  start(passes: (gene: number) => boolean): void {
    const { words } = this;
    const { genes } = this.background;
    const first = this.at.genes / 4;
    let height = 0;
    for (let index = 0; index < genes.length; index++) if (passes(genes[index])) words[first + height++] = genes[index];
    this.height = height;
  }

  /** Gives each gene a slot before, between and after its grades at these conditions, along which they rise or fall. */
  cutAtGrades(conditions: readonly number[]): void {
    kernels.cutAtGrades(...this.list(), ...this.put(conditions));
    this.slots = conditions.length + 1;
  }

  /** Gives each gene one slot, within `reach` of its mean grade at these conditions. */
  cutAroundLevel(conditions: readonly number[], reach: number): void {
    kernels.cutAroundLevel(...this.list(), ...this.put(conditions), reach);
    this.slots = 1;
  }

  /** For each slot, the counts by condition. The next call overwrites them. */
  counts(): Int32Array[] {
    const { gradeStride, matrix } = this.background;
    const totals = this.words.subarray(this.at.totals / 4, this.at.totals / 4 + this.slots * gradeStride).fill(0);
    kernels.tallySlots(...this.list(), this.slots, this.at.totals);
    return Array.from({ length: this.slots }, (_, slot) =>
      totals.subarray(slot * gradeStride, slot * gradeStride + matrix.columns),
    );
  }

  /** Drops the genes whose grade at the condition lies outside the slot. The rest need new cuts. */
  keep(slot: number, condition: number): void {
    this.height = kernels.keepInSlot(...this.list(), slot, condition);
  }

  private list(): number[] {
    return [this.at.grades, this.background.gradeStride, this.at.genes, this.height, this.at.cuts];
  }

  private put(conditions: readonly number[]): number[] {
    this.words.set(conditions, this.at.conditions / 4);
    return [this.at.conditions, conditions.length, this.background.gradeCount];
  }
}
