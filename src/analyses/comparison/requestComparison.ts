import { pick } from '../../base/collections.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { quote } from '../../base/wording.js';
import { requireAnnotationSet } from '../../catalog/lookUp.js';
import { SampleTable } from '../../catalog/samples/SampleTable.js';
import type { ComparisonInput, EnrichmentInput, EnrichmentSource, GroupsInput } from '../../generated/graphql.js';
import type { RunRequest } from '../../runs/Analysis.js';
import type { Database } from '../../store/Store.js';
import { describeFilters } from '../common/describeInputs.js';
import { selectSamples } from '../common/requestMatrix.js';
import { requestDifferentialExpression } from '../differentialExpression/differentialExpression.js';
import { enrichment } from '../enrichment/enrichment.js';
import { isSigned } from '../groups/Groups.js';
import { chooseLevels } from '../groups/requestQuestion.js';
import { alignLevels, type LevelOrder } from './alignLevels.js';
import { type ComparisonPlan, type ContrastPlan, contrastRole } from './ComparisonPlan.js';

const MAX_CONTRASTS = 100;

function nameContrast(index: number): (error: unknown) => never {
  return (error) => {
    throw error instanceof OntomicsError
      ? new OntomicsError(error.code, `Contrast ${index + 1}: ${error.message}`)
      : error;
  };
}

type PlannedContrast = ContrastPlan & LevelOrder & { groups: GroupsInput };

async function planContrast(
  db: Database,
  given: GroupsInput,
  annotations: string,
): Promise<Omit<PlannedContrast, 'name'>> {
  const { plan, attributes } = await requestDifferentialExpression(db, {
    groups: given,
    annotations,
    keepUnmapped: false,
  });
  const { matrix, groups } = plan;
  const [attribute, subject] = [groups.attribute, groups.subject].map((wanted) =>
    attributes.find(({ name }) => name === wanted),
  );
  const hasOrder = attribute!.kind !== 'TEXT' || attribute!.reference === groups.levels[0];
  return {
    groups: given,
    datasetId: matrix.datasetId,
    within: describeFilters(matrix.sampleFilters!).join(', ') || undefined,
    samples: matrix.samples,
    // Weights and trends have their own direction, which the order of the levels cannot turn.
    levels: groups.question && groups.question.kind !== 'INTERACTION' ? [] : groups.levels,
    isSigned: isSigned(groups),
    subjects: subject ? pick(subject.values, matrix.samples) : [],
    subjectAttribute: groups.subject,
    decidedBy: given.levels ? 'INPUT' : hasOrder ? 'ATTRIBUTE' : 'ALPHABET',
  };
}

/** The contrast within each level of an attribute. A level whose samples do not allow it is passed over, with the cause. */
async function planWithinEach(
  db: Database,
  given: GroupsInput,
  { annotations, withinEach, skipped }: { annotations: string; withinEach: string; skipped: string[] },
): Promise<Omit<PlannedContrast, 'name'>[]> {
  requireInput(
    withinEach !== given.attribute,
    '`withinEach` must name another attribute than the one that forms the groups.',
  );
  const table = await SampleTable.load(db, given.matrix.dataset);
  const samples = selectSamples(table, given.matrix);
  const parts = chooseLevels(table.attribute(withinEach), null, samples);
  requireInput(parts.length <= MAX_CONTRASTS, `"${withinEach}" has more than ${MAX_CONTRASTS} levels.`);
  // Every part compares the same groups in the same order, or else is passed over.
  const levels = given.question?.trend
    ? given.levels
    : chooseLevels(table.attribute(given.attribute), given.levels, samples);
  const others = (given.matrix.samples ?? []).filter(({ attribute }) => attribute !== withinEach);
  const planned = [];
  for (const part of parts) {
    const matrix = { ...given.matrix, samples: [...others, { attribute: withinEach, values: [part] }] };
    try {
      planned.push({
        ...(await planContrast(db, { ...given, matrix, levels }, annotations)),
        within: Number.isNaN(Number(part)) ? part : `${withinEach} ${part}`,
      });
    } catch (error) {
      if (!(error instanceof OntomicsError)) throw error;
      skipped.push(`${quote(part)} of "${withinEach}" was left out: ${error.message}`);
    }
  }
  return planned;
}

export async function requestComparison(
  db: Database,
  input: ComparisonInput,
): Promise<Omit<RunRequest<ComparisonPlan>, 'analysis'>> {
  const { annotations, withinEach } = input;
  const results = input.results ?? [];
  const requireCount = (count: number, cause = ''): void =>
    requireInput(
      count >= 2 && count <= MAX_CONTRASTS,
      `A comparison must have from 2 to ${MAX_CONTRASTS} contrasts and imported results, not ${count}.${cause}`,
    );
  const givenCount = input.contrasts.length + results.length;
  if (withinEach == null || givenCount > MAX_CONTRASTS) requireCount(givenCount);
  requireInput(new Set(results).size === results.length, '`results` names a table twice.');
  const annotationSet = await requireAnnotationSet(db, annotations);
  const skipped: string[] = [];
  const unnamed = [];
  for (const [index, groups] of input.contrasts.entries()) {
    const planning =
      withinEach == null
        ? planContrast(db, groups, annotations)
        : planWithinEach(db, groups, { annotations, withinEach, skipped });
    unnamed.push(await planning.catch(nameContrast(index)));
  }
  const planned = unnamed.flat().map((contrast, index) => ({
    ...contrast,
    name: `contrast ${index + 1} (${quote(contrast.groups.matrix.dataset)})`,
  }));
  requireCount(planned.length + results.length, skipped.length > 0 ? ` ${skipped[0]}` : '');
  const levels = alignLevels(planned);
  const sources: EnrichmentSource[] = [
    ...planned.map(({ groups }, index) => ({
      groups: levels[index].length > 0 ? { ...groups, levels: levels[index] } : groups,
    })),
    ...results.map((name) => ({ results: name })),
  ];
  const stages = await Promise.all(
    sources.map((source, index) =>
      enrichment.request(db, { source, annotations, settings: input.enrichment }).catch(nameContrast(index)),
    ),
  );
  const imported = stages.flatMap(({ alsoReads }) => alsoReads!.filter((source) => source.kind === 'RESULTS'));
  const contrasts = [
    ...planned.map(({ decidedBy, groups, ...contrast }, index) => ({ ...contrast, levels: levels[index] })),
    ...imported.map(({ id, hasEffects }) => ({
      datasetId: null,
      resultsId: id,
      samples: [],
      subjects: [],
      subjectAttribute: null,
      levels: [],
      isSigned: hasEffects,
    })),
  ];
  const { settings } = stages[0].plan;
  const cells =
    stages.length *
    Math.min(annotationSet.geneCount, Math.max(...stages.map(({ dataset }) => dataset?.rowCount ?? Infinity)));
  return {
    input: {
      contrasts: stages.flatMap((stage) => (stage.input as EnrichmentInput).source.groups ?? []),
      results,
      annotations,
      enrichment: settings,
    },
    plan: {
      contrasts: contrasts.map((contrast, index) => ({ ...contrast, name: `contrast ${index + 1}` })),
      settings,
      skipped,
    },
    seed: null,
    dataset: null,
    annotationSet,
    alsoReads: stages[0].alsoReads!.filter(({ kind }) => kind === 'COLLECTION'),
    attributes: [],
    stages: Object.fromEntries(stages.map((stage, index) => [contrastRole(index), stage])),
    cost: { bytes: 600 * cells, seconds: 1e-5 * cells, advice: 'Compare fewer contrasts.' },
  };
}
