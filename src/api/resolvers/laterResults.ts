// From a gene or a term to the results that build on other runs.
import { acrossRuns, lookedUp, SAME_GENE, SAME_GENE_IDS, SAME_TERM } from '../../analyses/common/ResultTable.js';
import { MATCHES } from '../../analyses/matching/tables.js';
import type { PredictionSummary } from '../../analyses/prediction/prediction.js';
import { TERM_CHANGES } from '../../analyses/releaseComparison/tables.js';
import { REPLICATIONS } from '../../analyses/replication/tables.js';
import type { Resolvers } from '../../generated/graphql.js';
import { Prisma, type SetMatch, type SetReplication } from '../../generated/prisma/client.js';
import type { Connection, Context, Result } from '../../resolving/Context.js';
import { type PagedList, type Paging, sql, type Sql } from '../../store/pagedList.js';

type List<Node> = (owner: { id: number }, args: Paging, context: Context) => Connection<Node>;

interface LaterResults {
  replications: List<SetReplication>;
  matches: List<SetMatch>;
  predictions: List<Result<PredictionSummary>>;
}

// Each of these selects a run and a position in it. Without `OFFSET 0`, the planner may read whole tables.
const GENE_ROWS = sql`SELECT "runId", position, sets FROM "ResultRow" WHERE "geneId" = ${SAME_GENE} OFFSET 0`;
const GENE_SETS = sql`SELECT "runId", unnest(sets) AS position FROM (${GENE_ROWS}) r`;
const GENE_FORESTS = sql`
  SELECT c."runId", c.position FROM (${GENE_ROWS}) r JOIN "Classification" c USING ("runId")
  ${lookedUp('GeneImportance', sql`("runId", classification, position) = (c."runId", c.position, r.position)`)}`;
const TERM_SETS = sql`
  SELECT t."runId", t.position FROM "GeneClass" c
  ${lookedUp('Subclass', sql`"runId" = c."runId" AND "classPosition" = c.position`)} WHERE c."termId" = ${SAME_TERM}
  UNION ALL
  SELECT t."runId", t.position FROM "TermTest" test
  ${lookedUp('Bicluster', sql`"runId" = test."runId" AND position = test."geneSet"`)}
  WHERE test."termId" = ${SAME_TERM} AND test.retained`;
const TERM_FORESTS = sql`SELECT "runId", classification AS position FROM "TermImportance" WHERE "termId" = ${SAME_TERM}`;

/** The runs `later` that rest on those of `found` in these roles. Each role's column holds its positions there. */
function restingOn(found: Sql, roles: string[]): Sql {
  const positions = roles.map(
    (role) => sql`array_agg(found.position) FILTER (WHERE link.role = ${role}) AS "${Prisma.raw(role)}"`,
  );
  return sql`(
    SELECT link."runId", ${Prisma.join(positions)}
    FROM (${found}) found JOIN "RunStage" link ON link."stageId" = found."runId"
    WHERE link.role = ANY(${roles}) GROUP BY link."runId") later`;
}

const IN_LATER_RUN = sql`"runId" = later."runId"`;

function laterResults(sets: Sql, forests: Sql): LaterResults {
  const predictions: PagedList<{ runId: number }> = {
    select: sql`t."runId"`,
    from: sql`${restingOn(forests, ['forest'])} ${lookedUp('ResultSummary', IN_LATER_RUN)}`,
    where: [sql`(t.value #>> '{forest,classification}')::int = ANY(later.forest)`],
    position: sql`t."runId"`,
    order: { descending: true },
  };
  return {
    replications: acrossRuns(REPLICATIONS, {
      from: sql`${restingOn(sets, ['from'])} ${lookedUp('SetReplication', IN_LATER_RUN)}`,
      where: sql`t.source = ANY(later."from")`,
    }),
    matches: acrossRuns(MATCHES, {
      from: sql`${restingOn(sets, ['first', 'second'])} ${lookedUp('SetMatch', IN_LATER_RUN)}`,
      where: sql`t.first = ANY(later.first) OR t.second = ANY(later.second)`,
    }),
    predictions: ({ id }, args, context) =>
      context.connection(predictions, { id }, args, ({ runId }) => context.summary<PredictionSummary>(runId)),
  };
}

export const laterResultResolvers: Resolvers = {
  Gene: {
    ...laterResults(GENE_SETS, GENE_FORESTS),
    releaseChanges: acrossRuns(TERM_CHANGES, {
      // Such runs are few, and an index of every moved gene would make each of them slow to store.
      from: sql`"Run" later ${lookedUp('TermChange', sql`"runId" = later.id`)}`,
      where: sql`later.analysis = 'RELEASE_COMPARISON' AND (t.gained || t.lost) && ${SAME_GENE_IDS}`,
    }),
  },
  Term: {
    ...laterResults(TERM_SETS, TERM_FORESTS),
    releaseChanges: acrossRuns(TERM_CHANGES, {
      where: sql`t."termId" = ${SAME_TERM} OR t."successorId" = ${SAME_TERM}`,
    }),
  },
};
