import type { EnrichmentSettings } from '../../generated/graphql.js';
import type { Cost } from '../../runs/requireFeasible.js';
import type { ForestsPlan } from '../classification/ForestsPlan.js';
import type { TestChoice } from '../groups/chooseTest.js';

export interface GeneSelectionPlan extends ForestsPlan {
  annotationSetId: number;
  choice: TestChoice;
  settings: EnrichmentSettings;
  randomSets: number;
  maxPanelGenes: number;
  cost: Cost;
}
