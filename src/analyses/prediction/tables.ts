import { prefixed, sampleColumn, spread, stored } from '../../downloads/columns.js';
import type * as Api from '../../generated/graphql.js';
import { columnsOf } from '../../store/columnsOf.js';
import { sql } from '../../store/pagedList.js';
import { equals } from '../common/filters.js';
import type { ResultTable } from '../common/ResultTable.js';
import type { PredictionSummary } from './prediction.js';

const t = columnsOf('SamplePrediction');

export const SAMPLE_PREDICTIONS: ResultTable<'SamplePrediction', Api.CarriedForestPredictionsArgs> = {
  model: 'SamplePrediction',
  filters: { correct: equals(sql`${t.actual} = ${t.predicted}`) },
  file: {
    name: 'predictions',
    title: 'Prediction for each sample',
    columns: ({ classNames }: PredictionSummary, run) => [
      sampleColumn(run, t.sample),
      stored(t.actual, t.predicted, t.seen, t.distance),
      spread(prefixed('probability', classNames), t.probabilities),
    ],
  },
};
