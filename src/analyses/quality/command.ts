import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { printedList } from '../../terminal/printedList.js';
import { accountingView, matrixOptions, SAMPLE } from '../common/commandParts.js';

const SAMPLES = printedList<Api.SampleQuality>({
  sample: SAMPLE,
  library: ['librarySize', ({ librarySize }) => librarySize && Math.round(librarySize)],
  TMM: 'tmmFactor',
  median: ['distribution { median }', ({ distribution }) => distribution?.median],
  PC1: ['scores', ({ scores }) => scores[0]],
  PC2: ['scores', ({ scores }) => scores[1]],
  outlier: ['outlierReasons', ({ outlierReasons }) => outlierReasons.join(' ')],
});

const view: ResultView<Api.Quality> = {
  fields: `${accountingView.fields} outlierCount pca { explainedVariance }
           samples(first: 1000) { nodes { ${SAMPLES.fields} } }`,
  describe: ({ accounting, outlierCount, samples }) => [
    ...accountingView.describe(accounting),
    `${counted(outlierCount, 'sample stands', 'samples stand')} out.`,
    SAMPLES.print(samples.nodes),
  ],
};

export const command: AnalysisCommand = {
  description: 'library sizes, distributions, a sample PCA and outliers',
  options: matrixOptions('matrix'),
  view,
};
