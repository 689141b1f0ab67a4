import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { GeneScore } from '../../formats/readScores.js';
import type * as Api from '../../generated/graphql.js';

export type SourcePlan =
  | { kind: 'groups' }
  | { kind: 'list'; genes: string[]; universe: string[] | null; universeFrom: MatrixPlan | null }
  | { kind: 'scores'; scores: GeneScore[] }
  | { kind: 'results'; resultsId: number; name: string };

export interface EnrichmentPlan {
  annotationSetId: number;
  collectionIds: number[];
  source: SourcePlan;
  settings: Api.EnrichmentSettings;
}
