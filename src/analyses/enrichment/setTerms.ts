import type { EnrichmentTermsArgs } from '../../generated/graphql.js';
import type { Connection, Context } from '../../resolving/Context.js';
import type { Positioned } from '../../resolving/fields.js';
import { type ListedTermTest, termTestList } from './termTestList.js';

export function setTerms(
  { runId, position }: Positioned,
  args: EnrichmentTermsArgs,
  context: Context,
): Connection<ListedTermTest> {
  return context.connection(termTestList(args), [runId, position], args);
}
