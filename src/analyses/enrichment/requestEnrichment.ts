import { sortedSet } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import { requireEvidenceFilter } from '../../catalog/genes/evidence.js';
import { requireAnnotationSet, requireCollection, requireResults } from '../../catalog/lookUp.js';
import type { MatrixSize } from '../../catalog/matrix/matrixSize.js';
import { checkScores } from '../../catalog/results/checkScores.js';
import { SampleTable } from '../../catalog/samples/SampleTable.js';
import type * as Api from '../../generated/graphql.js';
import type { AnnotationSet } from '../../generated/prisma/client.js';
import type { RunRequest, Source } from '../../runs/Analysis.js';
import type { Database } from '../../store/Store.js';
import { requestMatrix, selectSamples } from '../common/requestMatrix.js';
import { requestDifferentialExpression } from '../differentialExpression/differentialExpression.js';
import { isSigned } from '../groups/Groups.js';
import type { EnrichmentPlan, SourcePlan } from './EnrichmentPlan.js';
import { checkNames } from './NameResolver.js';
import { loadScores } from './resolveScores.js';

const MAX_NAMES = 200_000;

type SourceRequest = Pick<RunRequest, 'dataset' | 'alsoReads' | 'attributes' | 'stages' | 'check'> & {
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
  requireInput(
    !groups.matrix.scores,
    'With `scores` the rows are gene sets, and an enrichment needs genes. Test the sets with `differentialExpression`, or leave out `scores`.',
  );
  const tests = await requestDifferentialExpression(db, { groups, annotations: name, keepUnmapped: false });
  const { dataset, attributes } = tests;
  return {
    input: { groups: tests.input.groups },
    plan: { kind: 'groups' },
    hasSignedChanges: isSigned(tests.plan.groups),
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
    matrix = await requestMatrix(db, list.universeFrom, { table, samples, annotationSet, needsGenes: 'a universe' });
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
  const scores = checkScores(requireNames('scores', given));
  const names = scores.filter(({ p }) => p !== null).map(({ gene }) => gene);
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

async function fromResults(db: Database, name: string, annotationSet: AnnotationSet): Promise<SourceRequest> {
  const results = await requireResults(db, name);
  return {
    input: { results: name },
    plan: { kind: 'results', resultsId: results.id, name },
    hasSignedChanges: results.hasEffects,
    dataset: null,
    alsoReads: [{ kind: 'RESULTS', ...results }],
    attributes: [],
    stages: {},
    check: async () =>
      checkNames(
        db,
        annotationSet,
        (await loadScores(db, results.id)).map(({ gene }) => gene),
      ),
  };
}

function requestSource(
  db: Database,
  source: Api.EnrichmentSource,
  annotationSet: AnnotationSet,
): Promise<SourceRequest> | SourceRequest {
  if (source.groups) return fromGroups(db, source.groups, annotationSet);
  if (source.list) return fromList(db, source.list, annotationSet);
  return source.scores ? fromScores(db, source.scores, annotationSet) : fromResults(db, source.results, annotationSet);
}

function resolveSettings(settings: Api.EnrichmentSettings): Api.EnrichmentSettings & { collections: string[] } {
  const maxTermSize = settings.maxTermSize ?? null;
  requireInput(settings.minTermSize <= (maxTermSize ?? Infinity), '`maxTermSize` must not be below `minTermSize`.');
  return {
    ...settings,
    maxTermSize,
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
  const { input, plan, hasSignedChanges, size, ...reads } = await requestSource(db, source, annotationSet);
  requireInput(
    hasSignedChanges || settings.regulation === 'ANY',
    '`regulation` needs exactly two groups, another question with one fold change, or scores with effects.',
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
    alsoReads: [
      ...(reads.alsoReads ?? []),
      ...collections.map((collection): Source => ({ kind: 'COLLECTION', ...collection })),
    ],
  };
}
