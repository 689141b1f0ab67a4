import type { Library } from '../../catalog/matrix/librarySizes.js';
import type { Accounting } from '../common/summaries.js';
import type { Design } from '../groups/Design.js';
import type { NormalityCount } from './testNormality.js';

export interface DifferentialExpressionSummary {
  design: Design;
  significantCount: number;
  priorDegreesOfFreedom: number | null;
  /** Of each observation; null unless the values are counts. */
  libraries: Library[] | null;
  shapiroWilk: NormalityCount;
  dagostinoPearson: NormalityCount;
  accounting: Accounting;
  emptyReason: string | null;
}
