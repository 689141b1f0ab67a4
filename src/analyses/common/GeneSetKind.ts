import type { Sql } from '../../store/pagedList.js';

/** The samples whose labels had a part in choosing some genes. */
export interface GeneChoice {
  datasetId: number;
  samples: number[];
  annotationSetId: number | null;
  attribute: string;
  /** For each sample, the number of its level. */
  labelOf: number[];
  /** What it takes to make the choice again, if it can be: the plan of its run, and the set's position there. */
  repeatable: { plan: unknown; position: number } | null;
}

/** How an analysis declares the gene sets that it finds. Each is a `GeneSet` of its run, at its own position. */
export interface GeneSetKind {
  /** The start of its public ids. */
  id: string;
  analysis: string;
  words: [singular: string, plural: string];
  /** Present if its genes move together, so that it can be replicated and matched: what files call one. */
  name?: (runId: number, position: Sql) => Sql;
  /** Null if no labels had a part in finding it. */
  choiceOf?: (set: never, plan: never) => GeneChoice | null;
}
