import { indexes } from '../../base/collections.js';
import { startPart } from '../../base/Progress.js';
import { requireInput } from '../../base/requireInput.js';
import { counted, listed, quote } from '../../base/wording.js';
import type { CarriedForest, ForestCoverage, PredictionInput } from '../../generated/graphql.js';
import { distanceFromTraining } from '../../methods/classification/distanceFromTraining.js';
import { mostProbableClasses } from '../../methods/classification/mostProbableClasses.js';
import { type DenseMatrix, rowOf } from '../../methods/DenseMatrix.js';
import { binByCuts } from '../../methods/forest/cutsOfGenes.js';
import { predictProbabilities } from '../../methods/forest/predictProbabilities.js';
import { rocCurve } from '../../methods/rocCurve.js';
import { present } from '../../methods/statistics/moments.js';
import { sortedQuantile } from '../../methods/statistics/sortedQuantile.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { scorePredictions } from '../classification/scorePredictions.js';
import type { ForestKey } from '../classification/storedForests.js';
import { describeTransform } from '../common/describeInputs.js';
import { saveSummary } from '../common/summaries.js';
import { ACROSS_PLATFORMS, requireCoverage } from './coverage.js';
import { findSeen } from './findSeen.js';
import { type LoadedForest, loadForest } from './loadForest.js';
import { type NewSamples, readNewSamples } from './readNewSamples.js';
import { readPairs } from './readPairs.js';
import { type PredictionPlan, requestPrediction } from './requestPrediction.js';

/** Three times as far as a sample like the training ones. */
const GREATEST_DISTANCE = 2;
const FEWEST_TO_TRAVEL = 30;

export type PredictionSummary = Omit<CarriedForest, 'id' | 'run' | 'classification' | 'coverage' | 'predictions'> & {
  forest: ForestKey;
  /** `missing` holds positions of the forest's rows. */
  coverage: Omit<ForestCoverage, 'missingRows'> & { missing: number[] };
};

const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);

function classify({ forest, scale }: LoadedForest, samples: NewSamples, sampleCount: number): DenseMatrix {
  const bins = new Uint8Array(scale.genes.length * sampleCount);
  scale.genes.forEach((cuts, gene) => {
    const values = samples.features[gene];
    for (let sample = 0; sample < sampleCount; sample++) {
      bins[gene * sampleCount + sample] = binByCuts(cuts, values?.[sample] ?? NaN);
    }
  });
  return predictProbabilities(forest, { bins, sampleCount }, indexes(sampleCount));
}

/** Pairs cross platforms because the biases of many probes cancel out, which those of a few do not. */
function noteOnFewGenes({ plan, rows }: LoadedForest, { matrix }: PredictionPlan): string[] {
  if (!plan.onPairs || plan.matrix.datasetId === matrix.datasetId || rows.length >= FEWEST_TO_TRAVEL) return [];
  return [
    `The forest rests on ${counted(rows.length, 'gene')}. On another platform the bias of a single probe can overturn so few; ` +
      'check the predictions on samples of known class, or offer more genes.',
  ];
}

function notesOn(
  { samples, classMapping, standardizeGenes }: PredictionPlan,
  { distances, predicted, isSeen }: { distances: number[]; predicted: number[]; isSeen: boolean[] },
): string[] {
  const seen = isSeen.filter(Boolean).length;
  const foreign = classMapping.filter((pair) => pair.class === null).map(({ level }) => level);
  const far = distances.filter((distance) => distance > GREATEST_DISTANCE).length;
  return [
    seen > 0 && `Not scored, since they or their subjects had a part in making the forest: ${counted(seen, 'sample')}.`,
    foreign.length > 0 && `Not scored, since they are no class of the forest: ${listed(foreign)}.`,
    far > 0 && `Unlike the training samples, at a distance above ${GREATEST_DISTANCE}: ${counted(far, 'sample')}.`,
    far > 0 &&
      !standardizeGenes &&
      samples.length > 1 &&
      new Set(predicted).size === 1 &&
      "All samples were given one class, which the platform's bias can cause. Grow a forest on gene pairs with `trainedOn`, or if they are a mix like the training samples, set `standardizeGenes`.",
  ].filter((note) => note !== false);
}

export const prediction: Analysis<PredictionInput, PredictionPlan> = {
  name: 'PREDICTION',
  version: 2,
  request: async (db, input) => ({ analysis: prediction, ...(await requestPrediction(db, input)) }),

  async compute(plan, context) {
    const { store, stages, runId, progress } = context;
    const { matrix, classNames, classMapping } = plan;
    const key = { runId: stages.forest, classification: plan.position };
    const forest = await loadForest(store.db, key);
    const reading = startPart(progress, 0, 0.9, 'Reading the samples');
    const samples = await (forest.plan.onPairs ? readPairs : readNewSamples)(
      { ...context, progress: reading },
      plan,
      forest,
    );
    const { missing, importance } = requireCoverage(forest, samples.rows, samples.dataset);

    const distances = matrix.samples.map((_, sample) => distanceFromTraining(samples.landmarks, sample));
    const distance = orNull(sortedQuantile(present(Float64Array.from(distances)).sort(), 0.5));
    requireInput(
      matrix.ranks || (distance ?? 0) <= GREATEST_DISTANCE,
      `${quote(samples.dataset.name)} is not on the forest's scale: its typical gene lies ${distance?.toFixed(1)} standard ` +
        `deviations from the training mean, where 0.7 is usual. Check its kind of values and their normalisation. ${ACROSS_PLATFORMS}`,
    );

    const probabilities = classify(forest, samples, matrix.samples.length);
    const predicted = mostProbableClasses(probabilities);
    const isSeen = await findSeen(store.db, plan, { runId: key.runId, plan: forest.plan });
    const scored = plan.samples.flatMap(({ actual, subject }, column) =>
      actual === null || isSeen[column]
        ? []
        : { actual, subject, predicted: predicted[column], shares: rowOf(probabilities, column) },
    );
    const rocAreas = classNames.map((_, label) => {
      const { points, area } = rocCurve(
        scored.map(({ shares }) => shares[label]),
        scored.map(({ actual }) => actual === label),
      );
      return points.length > 0 ? area : null;
    });
    const predictions = plan.samples.map(({ actual }, position) => ({
      runId,
      position,
      seen: isSeen[position],
      sample: matrix.samples[position],
      distance: orNull(distances[position]),
      predicted: classNames[predicted[position]],
      probabilities: [...rowOf(probabilities, position)],
      actual: actual === null ? null : classNames[actual],
    }));
    const { offeredGenes, sharedGenes } = samples;
    return async (db) => {
      await insertRows(db, 'SamplePrediction', predictions);
      await saveSummary<PredictionSummary>(db, runId, {
        forest: key,
        classNames,
        classMapping,
        distance,
        scale: forest.plan.onPairs ? 'PAIRS' : matrix.ranks ? 'RANKS' : 'EXPRESSION',
        predictedCounts: classNames.map((_, label) => predicted.filter((chosen) => chosen === label).length),
        coverage: {
          offeredGenes,
          sharedGenes,
          importance,
          usedGenes: forest.used.length,
          missing: missing.map(({ position }) => position),
        },
        performance: scored.length > 0 ? { ...scorePredictions(scored, classNames), rocAreas } : null,
        notes: [...notesOn(plan, { distances, predicted, isSeen }), ...noteOnFewGenes(forest, plan)],
      });
    };
  },

  describe: ({ matrix, standardizeGenes }, { coverage, scale }: PredictionSummary, { dataset, stages }) => [
    stages.forest,
    `The forest was then applied to ${counted(matrix.samples.length, 'sample')} of the dataset "${dataset!.name}", which has`,
    `${coverage.sharedGenes.toLocaleString('en-US')} of its ${counted(coverage.offeredGenes, 'gene')}.`,
    scale === 'PAIRS'
      ? 'The two genes of each pair were compared within each sample, on the values as imported.'
      : describeTransform(dataset!.valueKind, matrix),
    standardizeGenes && 'Each gene was then given its training mean and standard deviation.',
    coverage.missing.length > 0 &&
      `The training median stood in for ${counted(coverage.missing.length, 'gene')} that the forest splits on.`,
  ],
};
