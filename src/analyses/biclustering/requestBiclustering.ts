import { requireInput } from '../../base/requireInput.js';
import { counted } from '../../base/wording.js';
import { optionalAnnotationSet } from '../../catalog/lookUp.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { MatrixSize } from '../../catalog/matrix/matrixSize.js';
import { SampleTable } from '../../catalog/samples/SampleTable.js';
import type { BiclusteringInput, SmobSettings } from '../../generated/graphql.js';
import { MINIMUM_SIDE, PUBLISHED_SMOB } from '../../methods/biclustering/smob.js';
import type { RunRequest } from '../../runs/Analysis.js';
import type { Cost } from '../../runs/requireFeasible.js';
import type { Database } from '../../store/Store.js';
import { requestMatrix, selectSamples } from '../common/requestMatrix.js';
import { type AttributePlan, planAttributes } from './planAttributes.js';

const SEARCH_SECONDS_PER_CELL = 2e-6;
/** A small matrix is searched the more thoroughly. */
const SEARCH_SECONDS_PER_BICLUSTER = 0.03;
const SEARCH_BYTES_PER_CELL = 12;

export interface BiclusteringPlan extends AttributePlan {
  matrix: MatrixPlan;
  count: number;
  seed: number;
  inverted: boolean;
  /** Null for the pattern search. */
  smob: SmobSettings | null;
}

function smobSettingsOf({ smob }: BiclusteringInput): SmobSettings {
  const { populationSize, generations, crossoverRate, mutationRate } = smob ?? PUBLISHED_SMOB;
  return { populationSize, generations, crossoverRate, mutationRate };
}

/** Individuals grow with the generations, and each is compared with all others. */
function secondsPerEvolution({ rows, columns }: MatrixSize, { populationSize, generations }: SmobSettings): number {
  const cells = Math.min(rows, 20 + 0.75 * generations) * Math.min(columns, generations / 2);
  return populationSize * generations * (3e-6 + 1.2e-8 * populationSize + 4e-9 * cells);
}

function costOf(size: MatrixSize, { count, smob }: Pick<BiclusteringPlan, 'count' | 'smob'>): Cost {
  const { rows, columns, scanBytes, scanSeconds } = size;
  const cells = rows * columns;
  return {
    bytes: scanBytes + cells * (8 + (smob ? 0 : SEARCH_BYTES_PER_CELL)),
    seconds:
      scanSeconds +
      (smob
        ? count * secondsPerEvolution(size, smob)
        : SEARCH_SECONDS_PER_CELL * cells + SEARCH_SECONDS_PER_BICLUSTER * count),
    advice: `Use fewer rows (\`topVariable\`) or samples${smob ? ', or a smaller `count`, population or number of generations' : ''}.`,
  };
}

export async function requestBiclustering(
  db: Database,
  input: BiclusteringInput,
): Promise<Omit<RunRequest<BiclusteringPlan>, 'analysis'>> {
  const { seed } = input;
  const algorithm = input.algorithm ?? 'PATTERN_SEARCH';
  const inverted = input.inverted ?? algorithm !== 'SMOB';
  requireInput(algorithm === 'SMOB' || !input.smob, '`smob` needs `algorithm: SMOB`.');
  requireInput(algorithm !== 'SMOB' || !inverted, 'SMOB cannot find inverted rows.');
  const settings = { count: input.count, seed, inverted, smob: algorithm === 'SMOB' ? smobSettingsOf(input) : null };

  const annotationSet = await optionalAnnotationSet(db, input.annotations);
  const table = await SampleTable.load(db, input.matrix.dataset);
  const samples = selectSamples(table, input.matrix);
  const matrix = await requestMatrix(db, input.matrix, { table, samples, annotationSet });
  const rows = Math.min(table.dataset.rowCount, input.matrix.topVariable ?? Infinity);
  requireInput(
    Math.min(rows, samples.length) >= MINIMUM_SIDE,
    `A bicluster has at least ${MINIMUM_SIDE} rows and ${MINIMUM_SIDE} samples, and this matrix has ` +
      `${counted(rows, 'row')} and ${counted(samples.length, 'sample')}.`,
  );
  return {
    input: { matrix: matrix.input, annotations: annotationSet?.name ?? null, algorithm, ...settings },
    plan: { matrix: matrix.plan, ...settings, ...planAttributes(table, samples) },
    seed,
    cost: costOf(matrix.size, settings),
    ...matrix.reads(),
  };
}
