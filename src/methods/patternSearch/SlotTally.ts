import type { Background } from './Background.js';

const ONES = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;
/** A byte can count this many genes. */
const BYTE_CAPACITY = 255;

/**
 * Counts, for every condition and slot, the genes whose grade lies in the slot. Most of the search's time goes here, so
 * it takes four conditions at once, as the bytes of one word: grades have seven bits, and with the eighth set, a
 * byte less a cut keeps that bit just when the grade reaches the cut.
 */
export class SlotTally {
  private readonly totals: Int32Array;
  private readonly pending: Int32Array;
  private pendingGenes = 0;

  constructor(
    private readonly background: Background,
    private readonly slots: number,
  ) {
    this.totals = new Int32Array(slots * background.gradeStride);
    this.pending = new Int32Array(this.totals.length / 4);
  }

  /** The gene's slot s holds the grades from the lesser of `cuts[s]` and `cuts[s + 1]` to just below the greater. */
  add(gene: number, cuts: Int32Array): void {
    const { pending, slots } = this;
    const { gradeWords, gradeStride } = this.background;
    const words = gradeStride >> 2;
    const row = gene * words;
    for (let slot = 0; slot < slots; slot++) {
      const from = Math.imul(cuts[slot], ONES);
      const to = Math.imul(cuts[slot + 1], ONES);
      const start = slot * words;
      for (let word = 0; word < words; word++) {
        const raised = gradeWords[row + word] | HIGH_BITS;
        pending[start + word] += (((raised - from) ^ (raised - to)) >> 7) & ONES;
      }
    }
    if (++this.pendingGenes === BYTE_CAPACITY) this.carry();
  }

  /** For each slot, the counts by condition. */
  counts(): Int32Array[] {
    this.carry();
    const { gradeStride, matrix } = this.background;
    return Array.from({ length: this.slots }, (_, slot) =>
      this.totals.subarray(slot * gradeStride, slot * gradeStride + matrix.columns),
    );
  }

  private carry(): void {
    const { totals, pending } = this;
    const bytes = new Uint8Array(pending.buffer);
    for (let at = 0; at < totals.length; at++) totals[at] += bytes[at];
    pending.fill(0);
    this.pendingGenes = 0;
  }
}
