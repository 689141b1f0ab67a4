import { groupBy } from '../../base/collections.js';
import type { ResolutionStatus } from '../../generated/graphql.js';
import type { AnnotationSet } from '../../generated/prisma/client.js';
import { describeMisfit, type NameSource } from './describeMisfit.js';
import type { ResolvedName } from './resolveGenes.js';

export interface ResolutionEntry extends ResolvedName {
  status: ResolutionStatus;
}

export interface Resolution {
  totalCount: number;
  mappedCount: number;
  mergedCount: number;
  ambiguousCount: number;
  unknownCount: number;
  geneCount: number;
  problem: string | null;
  entries: ResolutionEntry[];
}

/** What an analysis would make of each name, and of them all. */
export function describeResolution(
  annotationSet: AnnotationSet,
  names: readonly ResolvedName[],
  source: NameSource,
): Resolution {
  const namesOfGene = groupBy(
    names.filter(({ gene }) => gene),
    ({ gene }) => gene!.id,
  );
  const statusOf = ({ gene, candidates }: ResolvedName): ResolutionStatus => {
    if (gene) return namesOfGene.get(gene.id)!.length > 1 ? 'MERGED' : 'MAPPED';
    return candidates.length > 0 ? 'AMBIGUOUS' : 'UNKNOWN';
  };
  const entries = names.map((name) => ({ ...name, status: statusOf(name) }));
  const count = (status: ResolutionStatus): number => entries.filter((entry) => entry.status === status).length;
  return {
    totalCount: entries.length,
    mappedCount: count('MAPPED'),
    mergedCount: count('MERGED'),
    ambiguousCount: count('AMBIGUOUS'),
    unknownCount: count('UNKNOWN'),
    geneCount: namesOfGene.size,
    problem: describeMisfit(annotationSet, names, source),
    entries,
  };
}
