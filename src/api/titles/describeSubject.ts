import { counted, inProse } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';

/** What the inputs of the analyses may hold, as far as a title needs it. */
export interface TitledInput {
  matrix?: Api.MatrixInput;
  groups?: Api.GroupsInput;
  source?: Api.EnrichmentSource;
  columns?: Api.ColumnsInput | null;
  contrasts?: Api.GroupsInput[];
  results?: string[] | null;
  forest?: Api.ForestSource;
  dataset?: string;
  from?: string;
  first?: string;
  before?: string;
  after?: string;
}

/** The fields that `describeSubject` speaks for, by their input types. */
export const SUBJECT_FIELDS = new Set(
  `MatrixInput.dataset GroupsInput.attribute GroupsInput.levels GeneListInput.genes EnrichmentSource.scores
   EnrichmentSource.results ColumnsInput.meansBy ColumnsInput.interactionWith ComparisonInput.contrasts
   ComparisonInput.results PredictionInput.dataset ReleaseComparisonInput.before ReleaseComparisonInput.after`.split(
    /\s+/,
  ),
);

const FEW = 3;

/** "RCC against normal", or "groups by outcome" for more groups. */
function describeGroups({ attribute, levels }: Api.GroupsInput): string {
  if (levels?.length !== 2) return `groups by ${attribute}`;
  const named = levels.every((level) => Number.isNaN(Number(level))) ? '' : `${attribute} `;
  return `${named}${levels[1]} against ${levels[0]}`;
}

function describeStudies({ contrasts = [], results }: TitledInput, [first]: Api.GroupsInput[] = []): string {
  const all = [...contrasts.map(({ matrix }) => matrix.dataset), ...(results ?? [])];
  const names = [...new Set(all)];
  const shown = names.length > FEW ? [...names.slice(0, FEW - 1), `${names.length - FEW + 1} more`] : names;
  return inProse(shown) + (first ? `: ${describeGroups(first)}` : '');
}

function describeGenes({ list, scores, results }: Api.EnrichmentSource): string | undefined {
  if (list)
    return `${list.genes.slice(0, FEW).join(', ')}${list.genes.length > FEW ? `… (${counted(list.genes.length, 'gene')})` : ''}`;
  return scores ? `Scores of ${counted(scores.length, 'gene')}` : (results ?? undefined);
}

/** What a run looked at. `asked` has today's names of datasets, `resolved` the levels, and `origins` its stages' datasets. */
export function describeSubject(asked: TitledInput, resolved: TitledInput, origins: string[]): string {
  const { matrix, source, contrasts, forest, from, first, before, after } = asked;
  if (first) return `Two runs on ${inProse(origins)}`;
  if (from) return `Sets from ${inProse(origins)} in ${matrix!.dataset}`;
  if (contrasts) return describeStudies(asked, resolved.contrasts);
  if (forest) return `${asked.dataset} by a forest of ${inProse(origins)}`;

  const groups = resolved.groups ?? resolved.source?.groups;
  const dataset = ((asked.groups ?? source?.groups)?.matrix ?? matrix)?.dataset;
  const releases = before ? `, from ${before} to ${after}` : '';
  if (groups) return `${dataset}: ${describeGroups(groups)}${releases}`;
  if (source) return describeGenes(source) + releases;
  const columns = resolved.columns?.meansBy ?? resolved.columns?.interactionWith;
  return columns ? `${dataset} over ${columns}` : dataset!;
}
