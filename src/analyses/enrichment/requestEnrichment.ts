import { compareText, sortedSet } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import { requireEvidenceFilter } from '../../catalog/genes/evidence.js';
import { requireAnnotationSet, requireCollection } from '../../catalog/lookUp.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { MatrixSize } from '../../catalog/matrix/matrixSize.js';
import { SampleTable } from '../../catalog/samples/SampleTable.js';
import type { GeneScore } from '../../formats/readScores.js';
import type * as Api from '../../generated/graphql.js';
import type { AnnotationSet } from '../../generated/prisma/client.js';
import type { RunRequest } from '../../runs/Analysis.js';
import type { Database } from '../../store/Store.js';
import { requestMatrix, selectSamples } from '../common/requestMatrix.js';
import { requestDifferentialExpression } from '../differentialExpression/differentialExpression.js';
import { checkNames } from './NameResolver.js';

const MAX_NAMES = 200_000;

export type SourcePlan =
  | { kind: 'groups' }
  | { kind: 'list'; genes: string[]; universe: string[] | null; universeFrom: MatrixPlan | null }
  | { kind: 'scores'; scores: GeneScore[] };

export interface EnrichmentPlan {
  annotationSetId: number;
  collectionIds: number[];
  source: SourcePlan;
  settings: Api.EnrichmentSettings;
}

type SourceRequest = Pick<RunRequest, 'dataset' | 'attributes' | 'stages' | 'check'> & {
  input: Api.EnrichmentSource;
  plan: SourcePlan;
  hasSignedChanges: boolean;
  size?: MatrixSize;
};

function requireNames<Item>(field: string, items: Item[]): Item[] {
  requireInput(items.length > 0 && items.length <= MAX_NAMES, `\`${field}\` must have from 1 to 200,000 entries.`);
  return items;
}

async function fromGroups(db: Database, groups: Api.GroupsInput, { name }: AnnotationSet): Promise<SourceRequest> {
  const tests = await requestDifferentialExpression(db, { groups, annotations: name });
  const { dataset, attributes } = tests;
  return {
    input: { groups: tests.input.groups },
    plan: { kind: 'groups' },
    hasSignedChanges: tests.plan.groups.levels.length === 2,
    dataset,
    attributes,
    stages: { tests },
  };
}

async function fromList(db: Database, list: Api.GeneListInput, annotationSet: AnnotationSet): Promise<SourceRequest> {
  requireInput(!list.universe || !list.universeFrom, 'Give either `universe` or `universeFrom`.');
  const genes = sortedSet(requireNames('genes', list.genes));
  const universe = list.universe ? sortedSet(requireNames('universe', list.universe)) : null;
  let matrix = null;
  if (list.universeFrom) {
    const table = await SampleTable.load(db, list.universeFrom.dataset);
    const samples = selectSamples(table, list.universeFrom);
    matrix = await requestMatrix(db, list.universeFrom, { table, samples, annotationSet });
  }
  const reads = matrix?.reads();
  return {
    input: { list: { genes, universe, universeFrom: matrix?.input ?? null } },
    plan: { kind: 'list', genes, universe, universeFrom: matrix?.plan ?? null },
    hasSignedChanges: false,
    size: matrix?.size,
    ...(reads ?? { dataset: null, attributes: [], stages: {} }),
    async check() {
      await checkNames(db, annotationSet, genes);
      await (universe ? checkNames(db, annotationSet, universe) : reads?.check?.());
    },
  };
}

function fromScores(db: Database, given: Api.GeneScoreInput[], annotationSet: AnnotationSet): SourceRequest {
  const probability = (what: string, gene: string, value: number | null = null): number | null => {
    requireInput(
      value === null || (value >= 0 && value <= 1),
      `The ${what} of "${gene}" is ${value}, not from 0 to 1.`,
    );
    return value;
  };
  const scores = requireNames('scores', given).map(({ gene, p, adjusted, effect, standardError, mean }) => ({
    gene,
    p: probability('p', gene, p),
    adjusted: probability('adjusted p', gene, adjusted),
    effect: effect ?? null,
    standardError: standardError ?? null,
    mean: mean ?? null,
  }));
  // Smallest p first, which also decides among several scores for one gene.
  scores.sort((a, b) => (a.p ?? 2) - (b.p ?? 2) || compareText(JSON.stringify(a), JSON.stringify(b)));
  const names = scores.filter(({ p }) => p !== null).map(({ gene }) => gene);
  requireInput(names.length > 0, 'No score has a p.');
  return {
    input: { scores },
    plan: { kind: 'scores', scores },
    hasSignedChanges: scores.some(({ effect }) => effect !== null),
    dataset: null,
    attributes: [],
    stages: {},
    check: () => checkNames(db, annotationSet, names),
  };
}

function resolveSettings(settings: Api.EnrichmentSettings): Api.EnrichmentSettings & { collections: string[] } {
  return {
    ...settings,
    evidence: requireEvidenceFilter(settings.evidence),
    collections: sortedSet(settings.collections ?? []),
  };
}

export async function requestEnrichment(
  db: Database,
  { source, annotations, settings: given }: Api.EnrichmentInput,
): Promise<Omit<RunRequest<EnrichmentPlan>, 'analysis'>> {
  const settings = resolveSettings(given);
  const annotationSet = await requireAnnotationSet(db, annotations);
  const collections = await Promise.all(settings.collections.map((name) => requireCollection(db, name)));
  const { input, plan, hasSignedChanges, size, ...reads } = source.groups
    ? await fromGroups(db, source.groups, annotationSet)
    : source.list
      ? await fromList(db, source.list, annotationSet)
      : fromScores(db, source.scores, annotationSet);
  requireInput(
    hasSignedChanges || settings.regulation === 'ANY',
    '`regulation` needs exactly two groups, or scores with effects.',
  );
  return {
    asked: { source, annotations, settings: given },
    input: { source: input, annotations, settings },
    plan: { annotationSetId: annotationSet.id, collectionIds: collections.map(({ id }) => id), source: plan, settings },
    seed: null,
    cost: {
      bytes: size?.scanBytes ?? 0,
      seconds: size?.scanSeconds ?? 0,
      advice: 'Take the universe from fewer samples.',
    },
    ...reads,
    annotationSet,
    alsoReads: collections.map((collection) => ({ kind: 'COLLECTION', ...collection })),
  };
}
