import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { Groups } from '../groups/Groups.js';
import type { TrainingPlan } from './requestTraining.js';

export interface ForestsPlan {
  matrix: MatrixPlan;
  groups: Groups;
  training: TrainingPlan;
}
