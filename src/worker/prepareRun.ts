import { ANALYSES } from '../analyses/analyses.js';
import { OntomicsError } from '../OntomicsError.js';
import { type Progress, startPart } from '../Progress.js';
import type { SaveResult } from '../runs/Analysis.js';
import { fromJson, type Store } from '../store/Store.js';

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
  const save = await analysis.compute(run.record!.plan, {
    store,
    runId,
    stages,
    progress: startPart(progress, 0, 0.95),
  });
  progress(0.95, 'Storing the result');
  return save;
}
