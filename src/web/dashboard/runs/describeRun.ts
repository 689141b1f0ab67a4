import type {
  ColumnsInput,
  EnrichmentSource,
  ForestSource,
  GroupsInput,
  MatrixInput,
  RunSummaryFragment,
} from '../generated/operations.js';
import { counted, inProse } from '../wording.js';

/** What the inputs of the analyses may hold, as far as a description needs it. */
export interface RunInput {
  matrix?: MatrixInput;
  groups?: GroupsInput;
  source?: EnrichmentSource;
  columns?: ColumnsInput | null;
  centerGenes?: boolean;
  contrasts?: GroupsInput[];
  results?: string[] | null;
  withinEach?: string | null;
  forest?: ForestSource;
  from?: string;
  first?: string;
  before?: string;
  after?: string;
}

type Described = Pick<RunSummaryFragment, 'dataset'> &
  Partial<Pick<RunSummaryFragment, 'stages'>> & { provenance: { input: unknown } };

export const inputOf = (run: Described): RunInput => run.provenance.input as RunInput;

export function groupsOf(run: Described): GroupsInput | undefined {
  const { groups, source } = inputOf(run);
  return groups ?? source?.groups;
}

/** "RCC against normal", or "by outcome" for more groups. */
function describeGroups({ attribute, levels, question }: GroupsInput): string {
  if (question?.interactionWith) return `${attribute} × ${question.interactionWith.attribute}`;
  if (question?.trend) return `${question.trend === 1 ? 'trend' : 'curve'} along ${attribute}`;
  if (question?.weights) return `weighted groups of ${attribute}`;
  if (levels?.length !== 2) return `groups by ${attribute}`;
  const named = levels.every((level) => Number.isNaN(Number(level))) ? '' : `${attribute} `;
  return `${named}${levels[1]} against ${levels[0]}`;
}

function restrictions(matrix?: MatrixInput): string {
  const parts = [
    ...(matrix?.samples ?? []).map(({ attribute, values }) =>
      values.length > 3 ? `${values.length} levels of ${attribute}` : `${attribute} ${values.join(' or ')}`,
    ),
    matrix?.sampleNames && counted(matrix.sampleNames.length, 'chosen sample'),
    matrix?.genes && counted(matrix.genes.length, 'chosen gene'),
    matrix?.genesFrom && 'genes of an earlier result',
    matrix?.scores && 'scores of gene sets',
    matrix?.topVariable && counted(matrix.topVariable, 'most variable row'),
  ].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}

/** What a run looked at, in a line. */
export function describeRun(run: Described): string {
  const { matrix, source, columns, contrasts, results, forest, from, first, before, after } = inputOf(run);
  const origins = inProse([...new Set(run.stages?.flatMap(({ dataset }) => dataset?.name ?? []))]);
  if (first) return `Two runs on ${origins}`;
  if (contrasts) {
    const studies = [...contrasts.map((one) => one.matrix.dataset), ...(results ?? [])];
    if (new Set(studies).size === 1) return `${counted(studies.length, 'contrast')} of ${studies[0]}`;
    return studies.length > 3 ? counted(studies.length, 'study', 'studies') : inProse(studies);
  }
  if (source?.results) return source.results;
  if (forest)
    return `${run.dataset?.name} by a ${forest.trainedOn ? `forest of ${forest.trainedOn.groups.matrix.dataset}` : 'stored forest'}`;
  if (source?.list) return `A list of ${counted(source.list.genes.length, 'gene')}`;
  if (source?.scores) return `Scores of ${counted(source.scores.length, 'gene')}`;

  const groups = groupsOf(run);
  const where = (run.dataset?.name ?? origins) + restrictions(groups?.matrix ?? matrix);
  if (from) return `Sets from ${origins} in ${where}`;
  if (groups) return `${where}: ${describeGroups(groups)}${before ? `, from ${before} to ${after}` : ''}`;
  return columns ? `${where} over ${columns.meansBy ?? columns.interactionWith}` : where;
}
