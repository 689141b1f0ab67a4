import { classList, subclassList } from '../../analyses/preclustering/classLists.js';
import { compareRankings, loadDistances } from '../../analyses/preclustering/compareRankings.js';
import { preclustering } from '../../analyses/preclustering/preclustering.js';
import type { PreclusteringSummary } from '../../analyses/preclustering/savePreclustering.js';
import type { Resolvers } from '../../generated/graphql.js';
import { sql } from '../../store/pagedList.js';
import { analysisQuery, positionedId, pValue, resultId, run, setRows, summaryResult, term } from './fields.js';

export const preclusteringResolvers: Resolvers = {
  Query: { preclustering: analysisQuery(preclustering) },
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
    chance: ({ chanceLog10P, chanceAdjusted }) => (chanceLog10P === null ? null : pValue(chanceLog10P, chanceAdjusted)),
    geneClass: ({ runId, classPosition }, _, { batches }) =>
      batches.row('GeneClass', { runId, position: classPosition }),
  },
};
