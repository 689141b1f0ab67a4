import { rankKernels, rankMemory } from './rankKernels.js';
import { toLog10P } from './tails.js';

/** Below this product of the two sample sizes the tail is exact, as in R's `ks.test`. */
const EXACT_BELOW = 10_000;

/**
 * The one-sided two-sample test of Smirnov (1939): do a term's genes rank ahead of the rest of the universe? `ranks`
 * holds a non-negative rank for every gene, equal for tied genes, and `universe` the genes to compare. D is the
 * largest lead of the term's cumulative share, taken at the ends of tied blocks.
 */
export function createKolmogorovSmirnov(
  ranks: Int32Array,
  universe: Int32Array,
): (members: Int32Array) => { statistic: number; log10P: number } {
  const genesUpToRank = new Int32Array(ranks.reduce((highest, rank) => Math.max(highest, rank), 0) + 1);
  for (const gene of universe) genesUpToRank[ranks[gene]]++;
  for (let rank = 1; rank < genesUpToRank.length; rank++) genesUpToRank[rank] += genesUpToRank[rank - 1];
  const endsBlock = new Uint8Array(universe.length + 1);
  for (const end of genesUpToRank) endsBlock[end] = 1;

  return (members) => {
    const m = members.length;
    const n = universe.length - m;
    const { values, sorted: blockEnds } = rankMemory(universe.length);
    for (let index = 0; index < m; index++) values[index] = genesUpToRank[ranks[members[index]]];
    rankKernels.sort(m);
    // D·m·n, an integer, so that the exact tail compares without rounding.
    let lead = 0;
    for (let seen = 1; seen <= m; seen++) {
      const excess = seen * n - (blockEnds[seen - 1] - seen) * m;
      if (excess > lead) lead = excess;
    }
    if (lead === 0) return { statistic: 0, log10P: 0 };

    const statistic = lead / (m * n);
    const logP =
      m * n < EXACT_BELOW ? Math.log(exactTail(lead, m, n, endsBlock)) : (-2 * statistic ** 2 * m * n) / (m + n);
    return { statistic, log10P: toLog10P(logP) };
  };
}

/**
 * The share of all arrangements of m members among n others that reach `lead` at the end of a tied block (Schröer and
 * Trenkler 1995). Arrangements are paths on a lattice; counting those that reach it keeps small tails precise.
 */
function exactTail(lead: number, m: number, n: number, endsBlock: Uint8Array): number {
  const paths = new Float64Array(n + 1);
  const reaching = new Float64Array(n + 1);
  paths[0] = 1;
  for (let members = 0; members <= m; members++) {
    for (let others = 0; others <= n; others++) {
      if (others > 0) {
        paths[others] += paths[others - 1];
        reaching[others] += reaching[others - 1];
      }
      if (endsBlock[members + others] && members * n - others * m >= lead) reaching[others] = paths[others];
    }
  }
  return reaching[n] / paths[n];
}
