import { OntomicsError } from '../../base/OntomicsError.js';
import type { Aspect } from '../../formats/ontology/OboTerm.js';
import type { Normalization, SampleFilter } from '../../generated/graphql.js';
import type { Dataset } from '../../generated/prisma/client.js';
import type { Database } from '../../store/Store.js';

/** Keeps the rows that one of these names stands for. */
export interface GeneFilter {
  names: string[];
  /** The names are labels of this very dataset, and are not resolved to genes. */
  exactLabels: boolean;
}

/** How to get from a dataset to a matrix, with nothing left to look up that an edit could change. */
export interface MatrixPlan {
  datasetId: number;
  /** The dataset's digest and kind of values, which a correction can change. */
  values?: string;
  annotationSetId: number | null;
  /** The table through which the rows reach that set's genes. */
  orthologuesId?: number;
  /** Rows without a gene stay, each by itself. */
  keepUnmapped?: boolean;
  /** What chose the samples, for the methods paragraph. */
  sampleFilters?: SampleFilter[];
  /** The matrix's columns, as sample positions. */
  samples: number[];
  /** Null unless the values are counts. Only a test between groups takes a second pass of TMM. */
  normalization: Normalization | null;
  maxMissing: number;
  geneFilters: GeneFilter[];
  topVariable: number | null;
  /** Values become their ranks within each sample, among the rows that `geneFilters` keep. */
  ranks?: boolean;
  /** How many samples were left out because their labels helped to choose the genes. */
  choosingSamples?: number;
  /** Present if the rows are gene sets. They then have no genes and no normalisation of their own. */
  scores?: ScoresPlan;
}

export interface ScoresPlan {
  genes: MatrixPlan & { annotationSetId: number };
  sets:
    | { kind: 'TERMS'; aspect: Aspect | null }
    | { kind: 'COLLECTION'; collectionId: number }
    /** `table` holds the sets of that run, and `idKind` starts their public ids. */
    | { kind: 'FOUND'; runId: number; table: string; idKind: string; position: number | null };
  minGenes: number;
  maxGenes: number;
}

export function valuesOf({ valueKind, digest }: Dataset): string {
  return `${valueKind} ${digest}`;
}

/** Refuses a plan whose dataset has been given another kind of values since. */
export async function plannedDataset(db: Database, { datasetId, values }: MatrixPlan): Promise<Dataset> {
  const dataset = await db.dataset.findUniqueOrThrow({ where: { id: datasetId } });
  if (values === undefined || values === valuesOf(dataset)) return dataset;
  throw new OntomicsError(
    'OUTDATED',
    `The kind of values of "${dataset.name}" was corrected after this run was requested. Ask for it again.`,
  );
}

export function usesTmm({ normalization }: Pick<MatrixPlan, 'normalization'>): boolean {
  return normalization !== null && normalization !== 'CPM';
}
