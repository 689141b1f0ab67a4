import { ANALYSES } from '../analyses/analyses.js';
import { saveMethods } from '../analyses/common/saveMethods.js';
import { OntomicsError } from '../OntomicsError.js';
import { type Progress, startPart } from '../Progress.js';
import type { SaveResult } from '../runs/Analysis.js';
import { Threads } from '../Threads.js';
import { readSettings } from '../settings.js';
import { fromJson, type Store } from '../store/Store.js';

const threads = new Threads(readSettings().threads);

/** Computes a run, and returns what stores its result. */
export async function prepareRun(store: Store, runId: number, progress: Progress): Promise<SaveResult> {
  const run = await store.db.run.findUniqueOrThrow({
    where: { id: runId },
    include: { record: { select: { plan: true } }, stages: true },
  });
  const version = fromJson<Record<string, number>>(run.methodVersions)[run.analysis];
  const analysis = ANALYSES.find((known) => known.name === run.analysis && known.version === version);
  if (!analysis) {
    throw new OntomicsError('OUTDATED', 'The method has changed since this run was requested. Ask for it again.');
  }
  const stages = Object.fromEntries(run.stages.map(({ role, stageId }) => [role, stageId]));
  const { plan } = run.record!;
  const save = await analysis.compute(plan, { store, threads, runId, stages, progress: startPart(progress, 0, 0.95) });
  progress(0.95, 'Storing the result');
  return async (db) => {
    await save(db);
    await saveMethods(db, runId, (summary, sources) => analysis.describe(plan, summary, sources));
  };
}
