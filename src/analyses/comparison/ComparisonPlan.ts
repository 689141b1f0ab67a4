import type { EnrichmentSettings } from '../../generated/graphql.js';

/** One contrast of a comparison: a question to a dataset, or imported results. */
export interface ContrastPlan {
  /** For messages. A stored one lacks the dataset's name, which may change. */
  name: string;
  datasetId: number | null;
  resultsId?: number;
  /** What sets its samples apart: "celltype B cells". */
  within?: string;
  samples: number[];
  /** Of each of its samples; null without one. */
  subjects: (string | null)[];
  subjectAttribute: string | null;
  levels: string[];
  /** Whether its genes have one signed change. */
  isSigned: boolean;
}

export interface ComparisonPlan {
  contrasts: ContrastPlan[];
  settings: EnrichmentSettings;
  /** Why levels of `withinEach` were left out. */
  skipped: string[];
}

/** The role of a contrast's enrichment among the stages. Roles sort as text. */
export function contrastRole(index: number): string {
  return `contrast ${String(index + 1).padStart(3, '0')}`;
}
