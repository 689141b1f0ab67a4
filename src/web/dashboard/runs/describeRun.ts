import type {
  ColumnsInput,
  EnrichmentSource,
  ForestSource,
  GroupsInput,
  MatrixInput,
  RunSummaryFragment,
} from '../generated/operations.js';

/** What the inputs of the analyses may hold, as far as pages need it. */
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

type WithInput = { provenance: { input: unknown } };

export const inputOf = (run: WithInput): RunInput => run.provenance.input as RunInput;

export function groupsOf(run: WithInput): GroupsInput | undefined {
  const { groups, source } = inputOf(run);
  return groups ?? source?.groups;
}

/** A run's name wherever no badge stands beside it. The mark comes first, so that a narrow cell cannot cut it off. */
export function describeRun({ title, outdated }: Pick<RunSummaryFragment, 'title' | 'outdated'>): string {
  return outdated ? `(outdated) ${title}` : title;
}
