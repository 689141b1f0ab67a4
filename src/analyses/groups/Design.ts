import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { TestChoice } from './chooseTest.js';
import type { Groups } from './Groups.js';

/** A comparison of groups, tied to its dataset. */
export interface Design {
  datasetId: number;
  /** The sample position of each column. */
  samples: number[];
  groups: Groups;
  choice: TestChoice | null;
}

export function designOf({
  matrix,
  groups,
  choice,
}: Pick<Design, 'groups' | 'choice'> & { matrix: MatrixPlan }): Design {
  return { datasetId: matrix.datasetId, samples: matrix.samples, groups, choice };
}
