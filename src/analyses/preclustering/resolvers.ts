import type { Resolvers } from '../../generated/graphql.js';
import type { Result } from '../../resolving/Context.js';
import { downloadsField } from '../../resolving/downloadsField.js';
import { positionedId } from '../../resolving/fields.js';
import { sql } from '../../store/pagedList.js';
import { setRows } from '../common/geneSets.js';
import { acrossRuns, lookedUp, pagesOf, SAME_TERM } from '../common/ResultTable.js';
import { compareRankings, loadDistances } from './compareRankings.js';
import { geneSetDownloads } from './downloads.js';
import type { PreclusteringSummary } from './savePreclustering.js';
import { CLASSES, SUBCLASSES } from './tables.js';

export type PreclusteringModel = Result<PreclusteringSummary>;

export const resolvers: Resolvers = {
  Term: {
    classes: acrossRuns(CLASSES, { where: sql`t."termId" = ${SAME_TERM}` }),
    subclasses: acrossRuns(SUBCLASSES, {
      from: sql`"GeneClass" c ${lookedUp('Subclass', sql`"runId" = c."runId" AND "classPosition" = c.position`)}`,
      where: sql`c."termId" = ${SAME_TERM}`,
    }),
  },
  Preclustering: {
    findings: ({ findings }) => findings ?? [],
    classes: pagesOf(CLASSES),
    subclasses: pagesOf(SUBCLASSES),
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
    subclasses: ({ runId, position }, _, { batches }) =>
      batches.rows('Subclass', { runId, classPosition: position }, sql`position`),
    opposites: async ({ runId, position, opposites }, _, { batches }) =>
      opposites.length === 0
        ? []
        : (await batches.rows('Subclass', { runId, classPosition: position }, sql`position`)).filter(({ number }) =>
            opposites.includes(number),
          ),
    leftOver: ({ runId, leftOverSet }, args, context) => setRows({ runId, position: leftOverSet }, args, context),
  },
  Subclass: {
    id: positionedId('subclass'),
    downloads: downloadsField(geneSetDownloads, positionedId('subclass')),
    repeats: ({ runId, repeats }, _, { batches }) =>
      repeats === null ? null : batches.row('Subclass', { runId, position: repeats }),
    variants: ({ runId, position, rank }, _, { batches }) =>
      rank === null ? [] : batches.rows('Subclass', { runId, repeats: position }, sql`position`),
    geneClass: ({ runId, classPosition }, _, { batches }) =>
      batches.row('GeneClass', { runId, position: classPosition }),
  },
};
