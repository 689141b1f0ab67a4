import type { Resolvers } from '../../generated/graphql.js';
import type { Result } from '../../resolving/Context.js';
import { downloadsField } from '../../resolving/downloadsField.js';
import { positionedId, pValue, resultId, run, summaryResult, term } from '../../resolving/fields.js';
import { sql } from '../../store/pagedList.js';
import { setRows } from '../common/setRows.js';
import { classList, subclassList } from './classLists.js';
import { compareRankings, loadDistances } from './compareRankings.js';
import { geneSetDownloads } from './downloads.js';
import type { PreclusteringSummary } from './savePreclustering.js';

export type PreclusteringModel = Result<PreclusteringSummary>;

export const resolvers: Resolvers = {
  PreclusteringRun: { result: summaryResult<PreclusteringSummary> },
  Preclustering: {
    id: resultId,
    classes: ({ runId }, args, context) => context.connection(classList(args), [runId], args),
    subclasses: ({ runId }, args, context) => context.connection(subclassList(args), [runId], args),
    async roc({ runId, split, unsplit }, { referenceTerms }, { batches, db }) {
      if (!split || !unsplit) return null;
      const classes = await batches.loadGroup(
        'class distances',
        runId,
        (ids) => loadDistances(db, ids),
        (distances) => distances.runId,
      );
      return compareRankings(classes, referenceTerms);
    },
  },
  GeneClass: {
    id: positionedId('class'),
    run,
    term,
    subclasses: ({ runId, position }, _, { batches }) =>
      batches.rows('Subclass', { runId, classPosition: position }, sql`position`),
    leftOver: ({ runId, leftOverSet }, args, context) => setRows({ runId, position: leftOverSet }, args, context),
  },
  Subclass: {
    id: positionedId('subclass'),
    downloads: downloadsField(geneSetDownloads, positionedId('subclass')),
    chance: ({ chanceLog10P, chanceAdjusted }) => (chanceLog10P === null ? null : pValue(chanceLog10P, chanceAdjusted)),
    geneClass: ({ runId, classPosition }, _, { batches }) =>
      batches.row('GeneClass', { runId, position: classPosition }),
  },
};
