import { sortedSet } from '../../base/collections.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { keyOf, publicId } from '../../base/publicIds.js';
import { requireInput } from '../../base/requireInput.js';
import { counted, quote } from '../../base/wording.js';
import { requireAnnotationSet, requireDataset, requireOrthologues } from '../../catalog/lookUp.js';
import { requireFittingRows } from '../../catalog/matrix/checkRows.js';
import { resolveFilter, resolveRows } from '../../catalog/matrix/resolveRows.js';
import type { ClassificationInput, ForestSource, PredictionInput, TransferInput } from '../../generated/graphql.js';
import type { AnnotationSet, Dataset } from '../../generated/prisma/client.js';
import type { RunRequest } from '../../runs/Analysis.js';
import type { Database } from '../../store/Store.js';
import { classification } from '../classification/classification.js';
import type { ForestsPlan } from '../classification/ForestsPlan.js';
import { loadPlan } from './loadForest.js';

/** Ranks among fewer genes are too coarse to split on. */
const FEWEST_SHARED_GENES = 10;
/** On another platform votes are close, and those of 50 trees would turn on the seed. */
const TRANSFER_TREES = 500;

export interface ForestRequest {
  /** With every default resolved. */
  input: ForestSource;
  /** The run that grows the forest. */
  stage: RunRequest | number;
  /** Of the classification within that run. */
  position: number;
  plan: ForestsPlan;
}

async function findStored(db: Database, id: string): Promise<ForestRequest> {
  const [runId = 0, position = 0] =
    keyOf('classification', id) ?? keyOf('subset', id) ?? keyOf('panel', id) ?? keyOf('run', id) ?? [];
  const found = await db.classification.findUnique({
    where: { runId_position: { runId, position } },
    select: { run: { select: { analysis: true } } },
  });
  if (!found || (keyOf('run', id) && found.run.analysis !== classification.name)) {
    throw new OntomicsError(
      'NOT_FOUND',
      `${quote(id)} is no stored forest. Give the id of a finished classification, or of a gene subset or panel.`,
    );
  }
  const input = { stored: publicId('classification', runId, position) };
  return { input, stage: runId, position, plan: await loadPlan(db, runId) };
}

interface Study {
  dataset: Dataset;
  orthologues?: string | null;
}

async function accessionsOf(
  db: Database,
  { dataset, orthologues }: Study,
  annotationSet: AnnotationSet,
  names?: string[] | null,
): Promise<string[]> {
  const orthologuesId = orthologues == null ? undefined : (await requireOrthologues(db, orthologues)).id;
  const rows = await resolveRows(db, { datasetId: dataset.id, annotationSetId: annotationSet.id, orthologuesId });
  await requireFittingRows(db, rows, { dataset, annotationSet, orthologuesId });
  const filter = names && (await resolveFilter(db, annotationSet.id, { names, exactLabels: false }, rows));
  return sortedSet(rows.flatMap((row) => (row.gene && (filter?.accepts(row) ?? true) ? row.gene.accession : [])));
}

async function requestTransfer(
  db: Database,
  input: TransferInput & Pick<ClassificationInput, 'scale'>,
  target: Study,
): Promise<ForestRequest> {
  const { groups, annotations, scale } = input;
  const { forest } = input.training;
  const training = { ...input.training, forest: { ...forest, trees: forest.trees ?? TRANSFER_TREES } };
  const annotationSet = await requireAnnotationSet(db, annotations);
  const origin = await requireDataset(db, groups.matrix.dataset);
  const [trained, others] = await Promise.all([
    accessionsOf(db, { dataset: origin, orthologues: groups.matrix.orthologues }, annotationSet, groups.matrix.genes),
    accessionsOf(db, target, annotationSet).then((accessions) => new Set(accessions)),
  ]);
  const genes = trained.filter((accession) => others.has(accession));
  requireInput(
    genes.length >= FEWEST_SHARED_GENES,
    `${quote(origin.name)} and ${quote(target.dataset.name)} share ${counted(genes.length, 'gene')}; a forest needs ${FEWEST_SHARED_GENES}.`,
  );
  // No scaling of a whole sample changes its ranks, so TMM would be wasted.
  const matrix = { ...groups.matrix, genes, ...(scale !== 'EXPRESSION' && { normalization: 'CPM' as const }) };
  const stage = await classification.request(db, {
    groups: { ...groups, matrix },
    annotations,
    training,
    scale,
  });
  const resolved = stage.input as ClassificationInput;
  const asked = { ...resolved.groups.matrix, genes: groups.matrix.genes ? sortedSet(groups.matrix.genes) : null };
  return {
    input: {
      trainedOn: { groups: { ...resolved.groups, matrix: asked }, annotations, scale, training: resolved.training },
    },
    stage,
    position: 0,
    plan: stage.plan,
  };
}

/** The forest to apply to a dataset: a stored one, or one to be grown on what another study shares with it. */
export function requestForest(
  db: Database,
  { forest, standardizeGenes, orthologues }: PredictionInput,
  target: Dataset,
): Promise<ForestRequest> {
  if (!forest.trainedOn) return findStored(db, forest.stored);
  const scale = forest.trainedOn.scale ?? (standardizeGenes ? 'RANKS' : 'PAIRS');
  return requestTransfer(db, { ...forest.trainedOn, scale }, { dataset: target, orthologues });
}
