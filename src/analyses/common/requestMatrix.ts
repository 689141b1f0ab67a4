import { compareText, indexes, indexOfEach, sortedSet } from '../../base/collections.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { listed } from '../../base/wording.js';
import { requireAnnotationSet, requireOrthologues } from '../../catalog/lookUp.js';
import { checkRows } from '../../catalog/matrix/checkRows.js';
import { type GeneFilter, type MatrixPlan, valuesOf } from '../../catalog/matrix/MatrixPlan.js';
import { matrixSize, type MatrixSize } from '../../catalog/matrix/matrixSize.js';
import { requireLevels, type SampleTable } from '../../catalog/samples/SampleTable.js';
import type { MatrixInput, Normalization } from '../../generated/graphql.js';
import type { AnnotationSet } from '../../generated/prisma/client.js';
import type { RunRequest } from '../../runs/Analysis.js';
import type { Database } from '../../store/Store.js';
import { loadMembers } from './geneSets.js';
import { findGeneSet } from './publicGeneSets.js';
import { requestScores } from './requestScores.js';

export interface MatrixRequest {
  /** With every default resolved. */
  input: MatrixInput;
  plan: MatrixPlan;
  size: MatrixSize;
  /** The part of a run's request that says what the matrix reads. Call it after the last use of an attribute. */
  reads(): Pick<RunRequest, 'dataset' | 'annotationSet' | 'alsoReads' | 'attributes' | 'stages' | 'check'>;
}

/** The positions of the samples that pass the input's filters, in its order. */
export function selectSamples(table: SampleTable, input: MatrixInput): number[] {
  let samples = indexes(table.samples.length);
  if (input.sampleNames) {
    const named = new Set(input.sampleNames.map((name) => table.position(name)));
    samples = samples.filter((sample) => named.has(sample));
  }
  for (const filter of input.samples ?? []) {
    const attribute = table.attribute(filter.attribute);
    requireLevels(attribute, filter.values);
    const wanted = new Set<string | null>(filter.values);
    samples = samples.filter((sample) => wanted.has(attribute.values[sample]));
  }
  requireInput(samples.length > 0, 'No sample passes the filters.');
  if (input.orderBy == null) return samples;
  const { levels, values } = table.attribute(input.orderBy);
  const rankOf = indexOfEach([...levels, null]);
  return samples.sort((first, second) => rankOf.get(values[first])! - rankOf.get(values[second])!);
}

/** In its own dataset a gene set stands for its very rows; elsewhere, for its genes. */
async function filterFromGeneSet(
  db: Database,
  id: string,
  target: Pick<MatrixPlan, 'datasetId' | 'annotationSetId'>,
): Promise<{ filter: GeneFilter; runId: number }> {
  const set = await findGeneSet(db, id);
  if (!set)
    throw new OntomicsError('NOT_FOUND', `\`genesFrom\`: "${id}" is no stored subclass, bicluster, subset or panel.`);
  requireInput(set.geneCount > 0, '`genesFrom` names an empty subset.');
  const { datasetId } = await db.run.findUniqueOrThrow({ where: { id: set.runId } });
  const exactLabels = datasetId === target.datasetId;
  const names = (await loadMembers(db, set.runId, set.position)).flatMap(({ labels, accession, symbol }) => {
    if (exactLabels || accession === null || symbol === null) return labels;
    return target.annotationSetId === null ? [accession, symbol, ...labels] : [accession];
  });
  return { filter: { names: sortedSet(names), exactLabels }, runId: set.runId };
}

function resolveInput(input: MatrixInput, normalization: MatrixPlan['normalization']): MatrixInput {
  const filters = (input.samples ?? []).map(({ attribute, values }) => ({ attribute, values: sortedSet(values) }));
  requireInput(input.genes?.length !== 0, '`genes` is empty; leave it out to use every gene.');
  return {
    dataset: input.dataset,
    samples: filters.sort((first, second) => compareText(JSON.stringify(first), JSON.stringify(second))),
    sampleNames: input.sampleNames ? sortedSet(input.sampleNames) : null,
    orderBy: input.orderBy ?? null,
    normalization,
    genes: input.genes ? sortedSet(input.genes) : null,
    genesFrom: input.genesFrom ?? null,
    topVariable: input.topVariable ?? null,
    maxMissing: input.maxMissing,
    orthologues: input.orthologues ?? null,
    scores: null,
  };
}

/** The second pass of TMM needs a test between groups. */
function resolveNormalization({ normalization }: MatrixInput, tested: boolean): Normalization {
  const wanted = normalization ?? 'TWO_PASS_TMM';
  return wanted === 'TWO_PASS_TMM' && !tested ? 'TMM' : wanted;
}

export interface MatrixScope {
  table: SampleTable;
  samples: number[];
  annotationSet: AnnotationSet | null;
  /** Whether its genes are tested between groups. */
  tested?: boolean;
  /** Whether only its samples are being looked at. */
  isDesign?: boolean;
  /** What the analysis is called, if its rows must be genes. */
  needsGenes?: string;
}

async function requestGenes(
  db: Database,
  requested: MatrixInput,
  { table, samples, annotationSet, tested = false, isDesign }: MatrixScope,
): Promise<MatrixRequest> {
  const { dataset } = table;
  const normalization = dataset.valueKind === 'COUNTS' ? resolveNormalization(requested, tested) : null;
  const input = resolveInput(requested, normalization);
  const empty = normalization ? samples.filter((sample) => table.samples[sample].total === 0) : [];
  requireInput(empty.length === 0, `No reads were counted in ${listed(table.names(empty))}; leave such samples out.`);

  const orthologues = input.orthologues == null ? null : await requireOrthologues(db, input.orthologues);
  requireInput(
    !orthologues || annotationSet || isDesign,
    '`orthologues` leads to the genes of an annotation set, so name `annotations` too.',
  );
  const source = { datasetId: dataset.id, annotationSetId: annotationSet?.id ?? null };
  const fromSet = input.genesFrom == null ? null : await filterFromGeneSet(db, input.genesFrom, source);
  const plan: MatrixPlan = {
    ...source,
    orthologuesId: orthologues?.id,
    values: valuesOf(dataset),
    sampleFilters: input.samples!,
    samples,
    normalization,
    maxMissing: input.maxMissing,
    geneFilters: [
      ...(input.genes ? [{ names: input.genes, exactLabels: false }] : []),
      ...(fromSet ? [fromSet.filter] : []),
    ],
    topVariable: input.topVariable ?? null,
  };
  return {
    input,
    plan,
    size: matrixSize(plan, dataset, annotationSet),
    reads: () => ({
      dataset,
      annotationSet,
      alsoReads: orthologues ? [{ kind: 'ORTHOLOGUES', ...orthologues }] : [],
      attributes: [...table.used],
      stages: Object.fromEntries(fromSet ? [['genesFrom', fromSet.runId]] : []),
      check: () => checkRows(db, plan, { dataset, annotationSet }),
    }),
  };
}

/** Validates a matrix over these samples of the table. */
export async function requestMatrix(db: Database, requested: MatrixInput, scope: MatrixScope): Promise<MatrixRequest> {
  if (!requested.scores) return requestGenes(db, requested, scope);
  requireInput(
    !scope.needsGenes,
    `With \`scores\` the rows are gene sets, and ${scope.needsGenes} needs genes. Leave out \`scores\`.`,
  );
  const annotationSet = await requireAnnotationSet(db, requested.scores.annotations);
  requireInput(
    annotationSet.id === (scope.annotationSet ?? annotationSet).id,
    '`annotations` must be those of `scores`, or be left out.',
  );
  const scores = await requestScores(db, requested.scores);
  // No scaling of a whole sample changes its ranks, so TMM would be wasted.
  const genes = await requestGenes(
    db,
    { ...requested, normalization: 'CPM', topVariable: null },
    { ...scope, annotationSet },
  );
  const { minGenes, maxGenes } = scores.input;
  const topVariable = requested.topVariable ?? null;
  const plan: MatrixPlan = {
    ...genes.plan,
    annotationSetId: null,
    orthologuesId: undefined,
    normalization: null,
    geneFilters: [],
    topVariable,
    scores: { genes: { ...genes.plan, annotationSetId: annotationSet.id }, sets: scores.sets, minGenes, maxGenes },
  };
  return {
    input: { ...genes.input, normalization: null, topVariable, scores: scores.input },
    plan,
    size: matrixSize(plan, scope.table.dataset, null),
    reads() {
      const reads = genes.reads();
      return {
        ...reads,
        alsoReads: [...reads.alsoReads!, ...scores.alsoReads],
        stages: { ...reads.stages, ...scores.stages },
      };
    },
  };
}
