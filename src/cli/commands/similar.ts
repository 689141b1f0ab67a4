import type { Command } from 'commander';
import { requireInput } from '../../base/requireInput.js';
import { quote } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import { asNumber } from '../../terminal/argumentTypes.js';
import { print, printJson } from '../../terminal/output.js';
import { printedList } from '../../terminal/printedList.js';
import { connect } from '../connect.js';
import type { StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

const SIMILAR = printedList<Api.SimilarContrast>({
  correlation: 'effectCorrelation',
  'above other pairs': ['standing', ({ standing }) => (standing == null ? null : `${Math.round(100 * standing)}%`)],
  genes: 'sharedGeneCount',
  'shared samples': 'sharedSampleCount',
  run: ['run { id }', ({ run }) => run?.id],
  contrast: 'name',
  'leading processes': [
    'agreeingTerms(first: 2) { up term { name } }',
    (row) => row.agreeingTerms.map(({ term }) => term.name).join('; ') || null,
  ],
});

const LIST = `similar(first: $first, opposite: $opposite) { ${SIMILAR.fields} }`;
const QUERY = `query ($id: ID!, $first: Int!, $opposite: Boolean!) { run(id: $id) {
  ... on DifferentialExpressionRun { tests: result { ${LIST} } }
  ... on EnrichmentRun { enrichment: result { tests: differentialExpression { ${LIST} } } } } }`;

interface Answer {
  tests?: Api.DifferentialExpression | null;
  enrichment?: Answer | null;
}

export function addSimilarCommand(program: Command): void {
  storeCommand(
    program,
    'similar <run>',
    "the stored contrasts whose effects are most like a gene test's or an enrichment's",
  )
    .option('--opposite', 'the most opposite instead')
    .option('--first <count>', 'how many to show', asNumber, 10)
    .option('--json', 'print JSON')
    .action(async (id: string, options: StoreOptions & { opposite?: boolean; first: number; json?: boolean }) => {
      const { client } = await connect(options);
      const { run } = await client.request<{ run: Answer | null }>(QUERY, {
        id,
        first: options.first,
        opposite: !!options.opposite,
      });
      const tests = (run?.enrichment ?? run)?.tests;
      requireInput(tests, `${quote(id)} is no finished gene test, nor an enrichment of one.`);
      if (options.json) printJson(tests.similar);
      else
        print(
          SIMILAR.print(tests.similar)?.trimStart() ?? 'No other stored contrast has fold changes for these genes.',
        );
    });
}
