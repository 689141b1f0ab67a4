import type { Methods } from '../../generated/graphql.js';
import { PROGRAM_VERSION } from '../../packageFiles.js';
import type { DescribedSources } from '../../runs/Analysis.js';
import { type Database, fromJson } from '../../store/Store.js';
import { referencesIn } from './references.js';
import { loadSummary } from './summaries.js';

/** The last sentence is kept apart, so that a run can quote the rest of its stages' paragraphs. */
export type StoredMethods = Methods & { body: string };

/** Writes a run's methods paragraph now, since a later version of the program might describe another method. */
export async function saveMethods(
  db: Database,
  runId: number,
  describe: (summary: never, sources: DescribedSources) => (string | false | null)[],
): Promise<void> {
  const { dataset, annotationSet, stages } = await db.run.findUniqueOrThrow({
    where: { id: runId },
    select: {
      dataset: true,
      annotationSet: { include: { ontology: true } },
      stages: { select: { role: true, stage: { select: { record: { select: { methods: true } } } } } },
    },
  });
  const bodies = stages.map(({ role, stage }) => [role, fromJson<StoredMethods>(stage.record!.methods).body] as const);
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
