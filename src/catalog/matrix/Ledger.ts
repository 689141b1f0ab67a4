import type { ExclusionReason } from '../../generated/prisma/client.js';

/** Where a dataset's rows went on their way into an analysis. */
export class Ledger {
  /** Row positions, by the reason for leaving them out. */
  readonly excluded = new Map<ExclusionReason, number[]>();
  /** Linear values that were raised to 0. */
  negativeValues = 0;

  constructor(
    readonly sizes: { rowsRead: number; samplesRead: number; samplesUsed: number },
    readonly notes: string[],
  ) {}

  exclude(reason: ExclusionReason, position: number): void {
    if (!this.excluded.has(reason)) this.excluded.set(reason, []);
    this.excluded.get(reason)!.push(position);
  }
}
