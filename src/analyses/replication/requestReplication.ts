import { requireInput } from '../../base/requireInput.js';
import { optionalAnnotationSet } from '../../catalog/lookUp.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { SampleTable } from '../../catalog/samples/SampleTable.js';
import type { ReplicationInput } from '../../generated/graphql.js';
import type { RunRequest } from '../../runs/Analysis.js';
import type { Database } from '../../store/Store.js';
import { requestMatrix, selectSamples } from '../common/requestMatrix.js';
import { requireSetSource, type SetSource } from './SetSource.js';

const FEWEST_SAMPLES = 4;
/** For a random set a tenth as large as the matrix. */
const SECONDS_PER_CELL_AND_SET = 2e-10;

/** Later draws are only for the few sets that need them. */
const USUAL_DRAWS = 3000;

export interface ReplicationPlan {
  source: SetSource;
  matrix: MatrixPlan;
  /** Null for as many as the correction needs. */
  randomSets: number | null;
  seed: number;
}

export async function requestReplication(
  db: Database,
  input: ReplicationInput,
): Promise<Omit<RunRequest<ReplicationPlan>, 'analysis'>> {
  const { from, seed } = input;
  const randomSets = input.randomSets ?? null;
  const { source, annotationSet: ofSource } = await requireSetSource(db, 'from', from);
  const annotationSet = (await optionalAnnotationSet(db, input.annotations)) ?? ofSource;
  const table = await SampleTable.load(db, input.matrix.dataset);
  const samples = selectSamples(table, input.matrix);
  requireInput(
    samples.length >= FEWEST_SAMPLES,
    `Correlations need at least ${FEWEST_SAMPLES} samples, and this matrix has ${samples.length}.`,
  );
  const matrix = await requestMatrix(db, input.matrix, { table, samples, annotationSet, needsGenes: 'a replication' });
  const { rows, columns, scanBytes, scanSeconds } = matrix.size;
  const reads = matrix.reads();
  return {
    input: { from, matrix: matrix.input, annotations: annotationSet?.name ?? null, randomSets, seed },
    plan: { source, matrix: matrix.plan, randomSets, seed },
    seed,
    cost: {
      bytes: scanBytes + 20 * rows * columns,
      seconds: scanSeconds + SECONDS_PER_CELL_AND_SET * rows * columns * (randomSets ?? USUAL_DRAWS),
      advice: 'Use fewer samples or `randomSets`.',
    },
    ...reads,
    stages: { ...reads.stages, from: source.runId },
  };
}
