import type { Resolvers } from '../../generated/graphql.js';
import type { Result } from '../../resolving/Context.js';
import { positionedId } from '../../resolving/fields.js';
import { pagesOf } from '../common/ResultTable.js';
import type { QualitySummary } from './quality.js';
import { SAMPLES } from './tables.js';

export type QualityModel = Result<QualitySummary>;

export const resolvers: Resolvers = {
  Quality: { samples: pagesOf(SAMPLES) },
  SampleQuality: { id: positionedId('quality'), outlier: ({ outlierReasons }) => outlierReasons.length > 0 },
};
