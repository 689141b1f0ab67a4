import { PROGRAM_VERSION } from '../../base/packageFiles.js';
import type { Methods } from '../../generated/graphql.js';
import type { DescribedSources } from '../../runs/Analysis.js';
import type { Database } from '../../store/Store.js';
import { referencesIn } from './references.js';
import { loadSummary } from './summaries.js';

/** The last sentence is kept apart, so that a run can quote the rest of its stages' paragraphs. */
type StoredMethods = Methods & { body: string };

/** Writes a run's methods paragraph now, since a later version of the program might describe another method. */
export async function saveMethods(
  db: Database,
  runId: number,
  describe: (summary: never, sources: DescribedSources) => (string | false | null)[],
): Promise<void> {
  // One relation at a time: Prisma would fetch several at once, which a transaction's one connection cannot do.
  const ofRun = { runs: { some: { id: runId } } };
  const dataset = await db.dataset.findFirst({ where: ofRun });
  const annotationSet = await db.annotationSet.findFirst({ where: ofRun, include: { ontology: true } });
  const stages = await db.$queryRaw<{ role: string; body: string }[]>`
    SELECT s.role, r.methods ->> 'body' AS body
    FROM "RunStage" s JOIN "RunRecord" r ON r."runId" = s."stageId"
    WHERE s."runId" = ${runId}`;
  const bodies = stages.map(({ role, body }) => [role, body] as const);
  const sentences = describe(await loadSummary<never>(db, runId), {
    dataset,
    annotationSet,
    stages: Object.fromEntries(bodies),
  });
  const body = sentences.filter(Boolean).join(' ');
  const methods: StoredMethods = {
    body,
    text: `${body} The analysis was made with Ontomics ${PROGRAM_VERSION}.`,
    references: referencesIn(body),
  };
  await db.runRecord.update({ where: { runId }, data: { methods }, select: { runId: true } });
}
