import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { TestChoice } from '../groups/chooseTest.js';
import type { Groups } from '../groups/Groups.js';

export interface DifferentialExpressionPlan {
  matrix: MatrixPlan;
  groups: Groups;
  choice: TestChoice;
}
