import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import type { Groups } from '../groups/Groups.js';
import type { Evaluation } from './splits.js';

export interface ForestsPlan {
  matrix: MatrixPlan;
  groups: Groups;
  training: TrainingPlan;
  /** The forests split on pairs of the matrix's genes, whose values are then ranks. */
  onPairs?: boolean;
}

export interface TrainingPlan {
  evaluation: Evaluation;
  forest: ForestSettings;
  tuningTrials: number;
  seed: number;
}
