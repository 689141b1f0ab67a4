import { log10Of } from '../../catalog/results/checkScores.js';
import type { GeneScore } from '../../formats/readScores.js';
import type { ImportedScore } from '../../generated/prisma/client.js';
import { benjaminiHochberg } from '../../methods/statistics/benjaminiHochberg.js';
import type { Database } from '../../store/Store.js';
import type { NameResolver } from './NameResolver.js';
import type { ScoredGene } from './SelectedGenes.js';

export function loadScores(
  db: Database,
  resultsId: number,
): Promise<(GeneScore & Pick<ImportedScore, 'position' | 'standardized'>)[]> {
  return db.$queryRaw`SELECT *, label AS gene FROM "ImportedScore" WHERE "resultsId" = ${resultsId} ORDER BY position`;
}

/** Each gene's first score that has a p, in the form of a test of ours. */
export async function resolveScores<Score extends GeneScore>(
  given: readonly Score[],
  names: NameResolver,
): Promise<(ScoredGene & { geneId: number; labels: string[]; score: Score })[]> {
  for (const { gene, p } of given) if (p === null) names.ignore('WITHOUT_P', gene);
  const scores = [...(await names.resolve(given.filter(({ p }) => p !== null)))];
  const log10P = scores.map(([, { p }]) => log10Of(p!));
  const log10Q = given.some(({ adjusted }) => adjusted !== null) ? null : benjaminiHochberg(log10P);
  if (log10Q) names.notes.push('No score had an adjusted p, so Benjamini–Hochberg was applied to the resolved genes.');
  return scores.map(([geneId, score], position) => ({
    geneId,
    score,
    labels: [score.gene],
    log2FoldChange: score.effect,
    standardError: score.standardError,
    deviation: null,
    mean: score.mean,
    log10P: log10P[position],
    // DESeq2 gives no adjusted p for genes that it filtered out; they stay in the universe, unselected.
    adjusted: log10Q ? 10 ** log10Q[position] : (score.adjusted ?? 1),
  }));
}
