import { counted, inWords } from '../../base/wording.js';
import type { Resolution, ResolutionStatus } from '../../generated/graphql.js';
import { table } from '../../terminal/output.js';

export const ALL_STATUSES: ResolutionStatus[] = ['MAPPED', 'MERGED', 'AMBIGUOUS', 'UNKNOWN'];

/** The fields of a resolution that `resolutionView` shows. */
export function resolutionFields(statuses: readonly string[], first: number, after: string | null = null): string {
  return `totalCount mappedCount mergedCount ambiguousCount unknownCount geneCount problem
    entries(status: [${statuses.join(', ')}], first: ${first}, after: ${JSON.stringify(after)}) {
      totalCount pageInfo { hasNextPage endCursor }
      nodes { label identifier status repaired gene { accession symbol } candidates { accession symbol } } }`;
}

export function resolutionView(resolution: Resolution): (string | null | undefined)[] {
  const { totalCount, mappedCount, mergedCount, ambiguousCount, unknownCount, geneCount, entries } = resolution;
  const [mapped, merged, ambiguous, unknown] = [mappedCount, mergedCount, ambiguousCount, unknownCount].map((count) =>
    count.toLocaleString('en-US'),
  );
  const rows = entries.nodes.map(({ label, identifier, status, repaired, gene, candidates }) => ({
    name: identifier === label || !identifier ? label : `${label} (${identifier})`,
    status: inWords(status) + (repaired ? ', was a date' : ''),
    genes: (gene ? [gene] : candidates).map(({ symbol, accession }) => `${symbol} (${accession})`).join(' or '),
  }));
  const more = entries.totalCount - rows.length;
  return [
    `${counted(totalCount, 'name')} give ${counted(geneCount, 'gene')}: ` +
      `${mapped} mapped, ${merged} merged, ${ambiguous} ambiguous, ${unknown} unknown.`,
    resolution.problem,
    table(rows),
    more > 0 ? `… and ${more.toLocaleString('en-US')} more.` : null,
  ];
}
