/** The terms of one aspect. */
export interface TermGraph {
  /** Each term's genes after propagation, so that a parent holds all the genes of its children. */
  readonly members: readonly Int32Array[];
  /** Indexes into `members`: the edges that propagation followed. There is no cycle. */
  readonly parents: readonly (readonly number[])[];
}
