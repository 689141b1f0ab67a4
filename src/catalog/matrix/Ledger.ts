import type { ExclusionReason } from '../../generated/prisma/client.js';

/** Where a dataset's rows went on their way into an analysis. */
export class Ledger {
  /** Row positions, by the reason for leaving them out. */
  readonly excluded = new Map<ExclusionReason, number[]>();
  /** Linear values that were raised to 0. */
  negativeValues = 0;
  /** Of a matrix of scores. Its rows have negative positions, since they are none of the dataset's. */
  sets: { scored: number; leftOut: number[] } | null = null;

  constructor(
    readonly sizes: { rowsRead: number; samplesRead: number; samplesUsed: number },
    readonly notes: string[],
  ) {}

  exclude(reason: ExclusionReason, position: number): void {
    if (position < 0) return void this.sets!.leftOut.push(position);
    if (!this.excluded.has(reason)) this.excluded.set(reason, []);
    this.excluded.get(reason)!.push(position);
  }

  /** Takes over the account of the genes from which so many sets were scored. */
  adopt(genes: Ledger, scored: number): void {
    for (const [reason, positions] of genes.excluded) this.excluded.set(reason, positions);
    this.notes.splice(0, Infinity, ...genes.notes);
    this.negativeValues = genes.negativeValues;
    this.sets = { scored, leftOut: [] };
  }
}
