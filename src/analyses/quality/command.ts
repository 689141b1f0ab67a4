import { counted } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { AnalysisCommand, ResultView } from '../../terminal/AnalysisCommand.js';
import { section } from '../../terminal/output.js';
import { accountingView, matrixOptions } from '../common/commandParts.js';

const view: ResultView<Api.Quality> = {
  fields: `${accountingView.fields} outlierCount pca { explainedVariance }
           samples(first: 1000) { nodes { sample { name } librarySize tmmFactor distribution { median } scores outlierReasons } }`,
  describe: ({ accounting, outlierCount, samples }) => [
    ...accountingView.describe(accounting),
    `${counted(outlierCount, 'sample stands', 'samples stand')} out.`,
    section(
      samples.nodes.map(({ sample, librarySize, tmmFactor, distribution, scores, outlierReasons }) => ({
        sample: sample.name,
        ...(librarySize != null && { library: Math.round(librarySize), TMM: tmmFactor }),
        median: distribution?.median,
        PC1: scores[0],
        PC2: scores[1],
        outlier: outlierReasons.join(' '),
      })),
    ),
  ],
};

export const command: AnalysisCommand = {
  description: 'library sizes, distributions, a sample PCA and outliers',
  options: matrixOptions('matrix'),
  view,
};
