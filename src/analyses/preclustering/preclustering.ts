import { indexes } from '../../base/collections.js';
import { type Progress, startPart } from '../../base/Progress.js';
import { counted } from '../../base/wording.js';
import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import { missingShare } from '../../catalog/matrix/matrixSize.js';
import { type BuiltMatrix, MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { PreclusteringInput } from '../../generated/graphql.js';
import { rowOf } from '../../methods/DenseMatrix.js';
import { centerRows } from '../../methods/preclustering/centerRows.js';
import { imputeNearestNeighbours } from '../../methods/preclustering/imputeNearestNeighbours.js';
import { interactionTable } from '../../methods/preclustering/interactionTable.js';
import { levelMeans } from '../../methods/preclustering/levelMeans.js';
import { deriveSeed } from '../../methods/Random.js';
import type { Analysis } from '../../runs/Analysis.js';
import { createSplitter } from './createSplitter.js';
import { describePreclustering } from './describePreclustering.js';
import { judgeSubclasses } from './judgeSubclasses.js';
import type { PreclusteringPlan } from './PreclusteringPlan.js';
import { requestPreclustering } from './requestPreclustering.js';
import { savePreclustering } from './savePreclustering.js';

/** The table that classes are cut from: genes × samples, level means, or their interaction. */
async function buildProfiles(
  source: MatrixSource,
  { levels, interaction, settings }: PreclusteringPlan,
  progress: Progress,
): Promise<BuiltMatrix> {
  // Only imputation needs the samples of all genes at once.
  const isStreamed = levels !== null && missingShare(source.dataset) === 0;
  const built = await source.build({ progress, levels: isStreamed ? levels : undefined });
  const imputed = imputeNearestNeighbours(built.matrix);
  if (imputed > 0) built.ledger.notes.push(`${counted(imputed, 'missing value')} came from the nearest genes.`);
  const means = levels && !isStreamed ? levelMeans(built.matrix, levels) : built.matrix;
  const matrix = interaction ? interactionTable(means) : settings.centerGenes ? centerRows(means) : means;
  return { ...built, matrix, rows: built.rows.map((row, gene) => ({ ...row, values: rowOf(matrix, gene) })) };
}

export const preclustering: Analysis<PreclusteringInput, PreclusteringPlan> = {
  name: 'PRECLUSTERING',
  version: 2,
  request: async (db, input) => ({ analysis: preclustering, ...(await requestPreclustering(db, input)) }),
  describe: describePreclustering,

  async compute(plan, { store, threads, runId, progress }) {
    const { settings } = plan;
    const { aspect, propagate, evidence, minGenes, maxGenes, maxClusters, chanceRounds, seed } = settings;
    const source = await MatrixSource.load({ store, threads }, plan.matrix, {
      training: indexes(plan.matrix.samples.length),
    });
    const [built, index] = await Promise.all([
      buildProfiles(source, plan, startPart(progress, 0, 0.05, 'Building the matrix')),
      AnnotationIndex.load(store.db, plan.matrix.annotationSetId, propagate ? followedRelations(false) : [], evidence),
    ]);
    const terms = index.termsOf(built.rows.map(({ gene }) => gene!.id)).filter((term) => term.aspect === aspect);
    const sized = terms.filter(({ genes }) => genes.length >= minGenes && genes.length <= (maxGenes ?? Infinity));

    const profiles = built.matrix;
    const split = createSplitter(threads, profiles, { minGenes, maxClusters });
    const fitted = 0.05 + 0.9 / (1 + chanceRounds);
    const seeded = sized.map(({ genes, accession }) => ({ genes, seed: deriveSeed(seed, accession) }));
    const splits = await split(seeded, startPart(progress, 0.05, fitted, 'Fitting mixtures'));
    const classes = sized.map((term, position) => ({ term, ...splits[position] }));
    const judging = startPart(progress, fitted, 0.95, 'Fitting random classes');
    const chance =
      chanceRounds > 0 ? await judgeSubclasses(splits, { split, geneCount: profiles.rows, settings }, judging) : null;

    return savePreclustering(runId, {
      plan,
      classes,
      chance,
      rows: built.rows,
      ledger: built.ledger,
      unannotated: built.rows.length - new Set(terms.flatMap(({ genes }) => [...genes])).size,
    });
  },
};
