import { sql } from '../../store/pagedList.js';
import type { GeneSetKind } from '../common/GeneSetKind.js';

export const kind: GeneSetKind = {
  id: 'bicluster',
  analysis: 'BICLUSTERING',
  words: ['bicluster', 'biclusters'],
  name: (_, position) => sql`'bicluster-' || ${position} + 1`,
};
