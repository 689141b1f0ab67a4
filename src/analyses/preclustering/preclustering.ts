import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import { type BuiltMatrix, MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { PreclusteringInput } from '../../generated/graphql.js';
import { type DenseMatrix, rowOf, selectRows } from '../../methods/DenseMatrix.js';
import { centerRows } from '../../methods/preclustering/centerRows.js';
import { fitCoordinates } from '../../methods/preclustering/fitCoordinates.js';
import { imputeNearestNeighbours } from '../../methods/preclustering/imputeNearestNeighbours.js';
import { interactionTable } from '../../methods/preclustering/interactionTable.js';
import { levelMeans } from '../../methods/preclustering/levelMeans.js';
import { splitClass } from '../../methods/preclustering/splitClass.js';
import { deriveSeed } from '../../methods/Random.js';
import { startPart } from '../../Progress.js';
import type { Analysis } from '../../runs/Analysis.js';
import { counted } from '../../wording.js';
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

  async compute(plan, { store, runId, progress }) {
    const { aspect, propagate, minGenes, maxGenes, maxClusters, seed } = plan.settings;
    const source = await MatrixSource.load(store, plan.matrix);
    const built = await source.build({ progress: startPart(progress, 0, 0.05, 'Building the matrix') });
    const index = await AnnotationIndex.load(
      store.db,
      plan.matrix.annotationSetId,
      propagate ? followedRelations(false) : [],
    );
    const terms = index.termsOf(built.rows.map(({ gene }) => gene!.id)).filter((term) => term.aspect === aspect);
    const sized = terms.filter(({ genes }) => genes.length >= minGenes && genes.length <= (maxGenes ?? Infinity));

    const profiles = profilesOf(built, plan);
    const coordinates = fitCoordinates(profiles);
    const fitting = startPart(progress, 0.05, 0.95, 'Fitting mixtures');
    const total = sized.reduce((sum, { genes }) => sum + genes.length, 0);
    let done = 0;
    const classes = sized.map((term) => {
      const options = { minGenes, maxClusters, seed: deriveSeed(seed, term.accession) };
      const split = splitClass(selectRows(profiles, term.genes), selectRows(coordinates, term.genes), options);
      fitting((done += term.genes.length) / total);
      return { term, ...split };
    });

    return savePreclustering(runId, {
      plan,
      classes,
      rows: built.rows.map((row, gene) => ({ ...row, values: rowOf(profiles, gene) })),
      ledger: built.ledger,
      unannotated: built.rows.length - new Set(terms.flatMap(({ genes }) => [...genes])).size,
    });
  },
};
