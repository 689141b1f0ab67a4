import { METHOD_VERSIONS } from '../../analyses/analyses.js';
import { matrixDownloads } from '../../analyses/common/matrixDownloads.js';
import type { PublicGeneSet } from '../../analyses/common/publicGeneSets.js';
import { fromEachAnalysis } from '../../analyses/fromEachAnalysis.js';
import type { Download } from '../../downloads/Download.js';
import { workbookDownload } from '../../downloads/workbookDownload.js';
import type { Dataset, Run, Task } from '../../generated/prisma/client.js';
import { fromJson } from '../../store/Store.js';

const BY_ANALYSIS = new Map(
  await fromEachAnalysis(
    async (description) => [(await description.method()).name, await description.downloads()] as const,
  ),
);

export function runDownloads(run: Run & Pick<Task, 'status'>, dataset: Pick<Dataset, 'valueKind'> | null): Download[] {
  if (run.status !== 'SUCCEEDED') return [];
  const { downloads, matrixRecipe, stageSheets } = BY_ANALYSIS.get(run.analysis)!;
  const isCurrent =
    fromJson<Record<string, number>>(run.methodVersions)[run.analysis] === METHOD_VERSIONS[run.analysis];
  const ofMatrix = matrixRecipe ? matrixDownloads(run, matrixRecipe, { isCurrent }) : [];
  const all = [...downloads(run, { isCurrent, valueKind: dataset?.valueKind }), ...ofMatrix];
  return [...all, workbookDownload(run.id, async (db) => [...all, ...((await stageSheets?.(db, run)) ?? [])])];
}

export function geneSetDownloads({ analysis }: Run, set: PublicGeneSet): Download[] {
  return BY_ANALYSIS.get(analysis)!.geneSetDownloads!(set as never);
}
