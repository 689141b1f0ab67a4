import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import { type BuiltMatrix, MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { PreclusteringInput } from '../../generated/graphql.js';
import { type DenseMatrix, rowOf } from '../../methods/DenseMatrix.js';
import { centerRows } from '../../methods/preclustering/centerRows.js';
import { imputeNearestNeighbours } from '../../methods/preclustering/imputeNearestNeighbours.js';
import { interactionTable } from '../../methods/preclustering/interactionTable.js';
import { levelMeans } from '../../methods/preclustering/levelMeans.js';
import { deriveSeed } from '../../methods/Random.js';
import { startPart } from '../../Progress.js';
import type { Analysis } from '../../runs/Analysis.js';
import { counted } from '../../wording.js';
import { createSplitter } from './createSplitter.js';
import { describePreclustering } from './describePreclustering.js';
import { judgeSubclasses } from './judgeSubclasses.js';
import { type PreclusteringPlan, requestPreclustering } from './requestPreclustering.js';
import { savePreclustering } from './savePreclustering.js';

/** The table that classes are cut from: genes × samples, level means, or their interaction. */
function profilesOf(
  { matrix, ledger }: BuiltMatrix,
  { levels, interaction, settings }: PreclusteringPlan,
): DenseMatrix {
  const imputed = imputeNearestNeighbours(matrix);
  if (imputed > 0) ledger.notes.push(`${counted(imputed, 'missing value')} came from the nearest genes.`);
  const profiles = levels ? levelMeans(matrix, levels) : matrix;
  if (interaction) return interactionTable(profiles);
  return settings.centerGenes ? centerRows(profiles) : profiles;
}

export const preclustering: Analysis<PreclusteringInput, PreclusteringPlan> = {
  name: 'PRECLUSTERING',
  version: 1,
  request: async (db, input) => ({ analysis: preclustering, ...(await requestPreclustering(db, input)) }),
  describe: describePreclustering,

  async compute(plan, { store, threads, runId, progress }) {
    const { settings } = plan;
    const { aspect, propagate, evidence, minGenes, maxGenes, maxClusters, chanceRounds, seed } = settings;
    const source = await MatrixSource.load({ store, threads }, plan.matrix);
    const [built, index] = await Promise.all([
      source.build({ progress: startPart(progress, 0, 0.05, 'Building the matrix') }),
      AnnotationIndex.load(store.db, plan.matrix.annotationSetId, propagate ? followedRelations(false) : [], evidence),
    ]);
    const terms = index.termsOf(built.rows.map(({ gene }) => gene!.id)).filter((term) => term.aspect === aspect);
    const sized = terms.filter(({ genes }) => genes.length >= minGenes && genes.length <= (maxGenes ?? Infinity));

    const profiles = profilesOf(built, plan);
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
      rows: built.rows.map((row, gene) => ({ ...row, values: rowOf(profiles, gene) })),
      ledger: built.ledger,
      unannotated: built.rows.length - new Set(terms.flatMap(({ genes }) => [...genes])).size,
    });
  },
};
