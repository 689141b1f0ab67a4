import { compareText, indexOfEach, pick } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import { quote } from '../../base/wording.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { withRanks } from '../../catalog/matrix/matrixSize.js';
import { resolveRows } from '../../catalog/matrix/resolveRows.js';
import { SampleTable } from '../../catalog/samples/SampleTable.js';
import type { ClassMapping, PredictionInput } from '../../generated/graphql.js';
import type { Dataset } from '../../generated/prisma/client.js';
import type { RunRequest } from '../../runs/Analysis.js';
import type { Database } from '../../store/Store.js';
import type { ForestsPlan } from '../classification/ForestsPlan.js';
import { reportedColumns } from '../classification/splits.js';
import { requestMatrix, selectSamples } from '../common/requestMatrix.js';
import { ACROSS_PLATFORMS, requireCoverage } from './coverage.js';
import { loadForest } from './loadForest.js';
import { mapClasses } from './mapClasses.js';
import { requestForest } from './requestForest.js';

/** The mean of fewer is mostly their own class. */
const FEWEST_TO_STANDARDIZE = 6;

/** To tell whether a new sample is a copy of a training sample. */
const SECONDS_PER_PAIR = 3e-7;

export interface PredictionPlan {
  /** The new samples, on the forest's scale. */
  matrix: MatrixPlan;
  /** Of the forest within the run of the stage `forest`. */
  position: number;
  classNames: string[];
  classMapping: ClassMapping[];
  standardizeGenes: boolean;
  /** For each column: its class if that is known, and its subject. */
  samples: { actual: number | null; subject: string }[];
}

/** The positions of the samples that a forest was grown on. */
export function trainingSamples({ matrix, training }: ForestsPlan): number[] {
  return pick(matrix.samples, reportedColumns(matrix.samples.length, training.evaluation));
}

/** In the forest's own dataset its training samples are read too, to merge rows and scale libraries as they did then. */
export function anchorSamples(forest: ForestsPlan, { datasetId }: MatrixPlan): number[] {
  return datasetId === forest.matrix.datasetId ? trainingSamples(forest) : [];
}

function requireSameKind(origin: Dataset, target: Dataset): void {
  const kindOf = ({ valueKind }: Dataset): string => (valueKind === 'COUNTS' ? 'counts' : 'no counts');
  requireInput(
    kindOf(origin) === kindOf(target),
    `The forest was grown on ${quote(origin.name)}, which holds ${kindOf(origin)}, but ${quote(target.name)} holds ` +
      `${kindOf(target)}. ${ACROSS_PLATFORMS}`,
  );
}

function subjectsOf(table: SampleTable): string[] {
  const attribute = table.dataset.subjectAttribute;
  const values = attribute === null ? [] : table.attribute(attribute).values;
  return table.samples.map((_, sample) => (values[sample] == null ? `sample ${sample}` : `subject ${values[sample]}`));
}

export async function requestPrediction(
  db: Database,
  input: PredictionInput,
): Promise<Omit<RunRequest<PredictionPlan>, 'analysis'>> {
  const table = await SampleTable.load(db, input.dataset);
  const { dataset } = table;
  const forest = await requestForest(db, input, dataset);
  const { datasetId, annotationSetId, normalization, ranks, scores } = forest.plan.matrix;
  requireInput(!scores, 'A forest on `scores` cannot classify other samples. Grow one on genes.');
  const origin = await db.dataset.findUniqueOrThrow({ where: { id: datasetId } });
  if (!ranks) requireSameKind(origin, dataset);
  const annotationSet =
    annotationSetId === null ? null : await db.annotationSet.findUniqueOrThrow({ where: { id: annotationSetId } });

  const { samples: filters, sampleNames, standardizeGenes, orthologues } = input;
  const asked = { dataset: dataset.name, samples: filters, sampleNames, orthologues, maxMissing: 1 };
  const samples = selectSamples(table, asked);
  requireInput(
    !standardizeGenes || samples.length >= FEWEST_TO_STANDARDIZE,
    `\`standardizeGenes\` needs at least ${FEWEST_TO_STANDARDIZE} samples.`,
  );
  requireInput(
    !standardizeGenes || !forest.plan.onPairs,
    'A forest on gene pairs reads each sample by itself, and takes no `standardizeGenes`.',
  );
  const matrix = await requestMatrix(
    db,
    { ...asked, normalization: ranks ? 'CPM' : normalization },
    { table, samples, annotationSet },
  );

  const classNames = forest.plan.groups.levels;
  const attribute = input.attribute == null ? null : table.attribute(input.attribute);
  requireInput(attribute || !input.classes?.length, '`classes` needs `attribute`.');
  const values = attribute ? pick(attribute.values, samples) : [];
  const levels = attribute?.levels.filter((level) => values.includes(level)) ?? [];
  const classMapping = attribute
    ? mapClasses(attribute, { levels, classes: classNames, given: input.classes ?? [] })
    : [];
  const indexOfClass = indexOfEach<string | null | undefined>(classNames);
  const classOfLevel = new Map<string | null, number | undefined>(
    classMapping.map((pair) => [pair.level, indexOfClass.get(pair.class)]),
  );

  const subjects = subjectsOf(table);
  const reads = matrix.reads();
  const { scanBytes, scanSeconds, rows } = ranks ? withRanks(matrix.size) : matrix.size;
  return {
    input: {
      forest: forest.input,
      dataset: dataset.name,
      samples: matrix.input.samples,
      sampleNames: matrix.input.sampleNames,
      orthologues: orthologues ?? null,
      standardizeGenes,
      attribute: attribute?.name ?? null,
      classes: classMapping.toSorted((a, b) => compareText(a.level, b.level)),
    },
    plan: {
      matrix: { ...matrix.plan, ranks },
      position: forest.position,
      classNames,
      classMapping,
      standardizeGenes,
      samples: samples.map((sample, column) => ({
        actual: classOfLevel.get(values[column]) ?? null,
        subject: subjects[sample],
      })),
    },
    seed: null,
    cost: {
      bytes: scanBytes + 8 * rows * samples.length,
      seconds: scanSeconds + SECONDS_PER_PAIR * samples.length * forest.plan.matrix.samples.length,
      advice: 'Classify fewer samples at a time.',
    },
    ...reads,
    stages: { forest: forest.stage },
    async check() {
      await reads.check?.();
      if (typeof forest.stage !== 'number') return;
      const loaded = await loadForest(db, { runId: forest.stage, classification: forest.position });
      requireCoverage(loaded, await resolveRows(db, matrix.plan), dataset);
    },
  };
}
