import type { GeneSetRowsArgs } from '../../generated/graphql.js';
import type { Connection, Context } from '../../resolving/Context.js';
import type { Positioned } from '../../resolving/fields.js';
import { geneSetRows, type ListedRow } from './geneSets.js';

export function setRows(
  { runId, position }: Positioned,
  args: GeneSetRowsArgs,
  context: Context,
): Connection<ListedRow> {
  return context.connection(geneSetRows, [runId, position], args);
}
