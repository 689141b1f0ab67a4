import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { Analysis } from '../../generated/graphql.js';
import type { Run, Task } from '../../generated/prisma/client.js';
import type { ForestsPlan } from '../classification/ForestsPlan.js';
import { reportedColumns } from '../classification/splits.js';
import { biclusteringDownloads } from './biclusteringDownloads.js';
import { comparisonDownloads } from './comparisonDownloads.js';
import { differentialExpressionDownloads, ofTest } from './differentialExpressionDownloads.js';
import type { Download } from './Download.js';
import { enrichmentDownloads } from './enrichmentDownloads.js';
import { classificationDownloads, geneSelectionDownloads } from './forestDownloads.js';
import { matrixDownloads } from './matrixDownloads.js';
import type { MatrixRecipe } from './MatrixRecipe.js';
import { preclusteringDownloads } from './preclusteringDownloads.js';
import { predictionDownloads } from './predictionDownloads.js';
import { qualityDownloads } from './qualityDownloads.js';
import { releaseComparisonDownloads } from './releaseComparisonDownloads.js';
import { matchingDownloads, replicationDownloads } from './replicationDownloads.js';
import { workbookDownload } from './workbookDownload.js';

const ofGenes = ({ matrix }: { matrix: MatrixPlan }): MatrixRecipe => ({ matrix });
const ofRows = ({ matrix }: { matrix: MatrixPlan }): MatrixRecipe => ({ matrix, keepAllRows: true });
const ofReportedForest = ({ matrix, training }: ForestsPlan): MatrixRecipe => ({
  matrix,
  training: reportedColumns(matrix.samples.length, training.evaluation),
});

/** The main table of each comes first. */
const DOWNLOADS_BY_ANALYSIS: Record<Analysis, (run: Run) => Download[]> = {
  QUALITY: (run) => [...qualityDownloads(run), ...matrixDownloads(run, (matrix: MatrixPlan) => ({ matrix }))],
  PRECLUSTERING: (run) => [...preclusteringDownloads(run), ...matrixDownloads(run, ofGenes)],
  BICLUSTERING: (run) => [...biclusteringDownloads(run), ...matrixDownloads(run, ofRows)],
  DIFFERENTIAL_EXPRESSION: (run) => [...differentialExpressionDownloads(run), ...matrixDownloads(run, ofTest)],
  ENRICHMENT: enrichmentDownloads,
  CLASSIFICATION: (run) => [...classificationDownloads(run), ...matrixDownloads(run, ofReportedForest)],
  GENE_SELECTION: (run) => [...geneSelectionDownloads(run), ...matrixDownloads(run, ofReportedForest)],
  PREDICTION: predictionDownloads,
  COMPARISON: comparisonDownloads,
  REPLICATION: (run) => [...replicationDownloads(run), ...matrixDownloads(run, ofGenes)],
  MATCHING: matchingDownloads,
  RELEASE_COMPARISON: releaseComparisonDownloads,
};

export function runDownloads(run: Run & Pick<Task, 'status'>): Download[] {
  if (run.status !== 'SUCCEEDED') return [];
  const downloads = DOWNLOADS_BY_ANALYSIS[run.analysis as Analysis](run);
  return [...downloads, workbookDownload(run.id, downloads)];
}
