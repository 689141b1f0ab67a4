import { COMPONENTS, keyed, named, sampleColumn, spread, stored } from '../../downloads/columns.js';
import type * as Api from '../../generated/graphql.js';
import { columnsOf } from '../../store/columnsOf.js';
import { sql } from '../../store/pagedList.js';
import { equals } from '../common/filters.js';
import type { ResultTable } from '../common/ResultTable.js';

const t = columnsOf('SampleQuality');
const outlier = sql`cardinality(${t.outlierReasons}) > 0`;

export const SAMPLES: ResultTable<'SampleQuality', Api.QualitySamplesArgs> = {
  model: 'SampleQuality',
  filters: { outlier: equals(outlier) },
  file: {
    name: 'samples',
    title: 'Quality of each sample',
    columns: (_, run) => [
      sampleColumn(run, t.sample),
      stored(t.librarySize, t.tmmFactor, t.missingShare),
      keyed(['minimum', 'lowerQuartile', 'median', 'upperQuartile', 'maximum'], t.distribution),
      spread(COMPONENTS, t.scores),
      stored(t.neighbourDistance),
      named({ outlier }),
      stored(t.outlierReasons),
    ],
  },
};
