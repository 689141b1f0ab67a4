import { type Command, Option } from 'commander';
import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import type { Resolution } from '../../generated/graphql.js';
import { asEnum, asNumber } from '../../terminal/argumentTypes.js';
import { encodingOption, readGeneArguments } from '../../terminal/geneListArgument.js';
import { print, printJson } from '../../terminal/output.js';
import { connect } from '../connect.js';
import type { StoreOptions } from '../storeLocation.js';
import { ALL_STATUSES, resolutionFields, resolutionView } from './resolutionView.js';
import { storeCommand } from './storeCommand.js';

interface ResolveOptions extends StoreOptions {
  annotations: string;
  dataset?: string;
  status?: string[];
  limit?: number;
  encoding?: string;
  json?: boolean;
}

const PAGE_SIZE = 1000;
const SHOWN = 50;

async function resolve(names: string[], options: ResolveOptions): Promise<void> {
  const { annotations, dataset, json, limit = json ? Infinity : SHOWN } = options;
  requireInput(names.length > 0 !== (dataset !== undefined), 'Give either genes or --dataset.');
  requireInput(limit >= 0 && Math.floor(limit) === limit, '--limit must be a whole number.');
  const identifiers = await readGeneArguments(names, options);
  const isLong = dataset !== undefined || identifiers.length > limit;
  const statuses = options.status?.map(asEnum) ?? ALL_STATUSES.slice(isLong && !json ? 1 : 0);
  const { client } = await connect(options);

  async function ask(first: number, after?: string | null): Promise<Resolution> {
    const fields = resolutionFields(statuses, Math.min(first, PAGE_SIZE), after);
    if (dataset === undefined) {
      const query = `query ($annotations: String!, $identifiers: [String!]!) {
        resolution(annotations: $annotations, identifiers: $identifiers) { ${fields} } }`;
      return (await client.request<{ resolution: Resolution }>(query, { annotations, identifiers })).resolution;
    }
    const query = `query ($annotations: String!, $dataset: String!) {
      dataset(name: $dataset) { resolution(annotations: $annotations) { ${fields} } } }`;
    const answer = await client.request<{ dataset: { resolution: Resolution } | null }>(query, {
      annotations,
      dataset,
    });
    if (!answer.dataset) throw new OntomicsError('NOT_FOUND', `There is no dataset "${dataset}".`);
    return answer.dataset.resolution;
  }

  const resolution = await ask(limit);
  const { entries } = resolution;
  while (entries.pageInfo.hasNextPage && entries.nodes.length < limit) {
    const page = (await ask(limit - entries.nodes.length, entries.pageInfo.endCursor)).entries;
    entries.nodes.push(...page.nodes);
    entries.pageInfo = page.pageInfo;
  }
  if (json) printJson({ ...resolution, entries: entries.nodes });
  else print(...resolutionView(resolution));
}

export function addResolveCommand(program: Command): void {
  const statusOption = new Option('--status <status...>', 'list only these; of a long list, by default all but mapped');
  storeCommand(program, 'resolve [genes...]', "show which genes a list, an @FILE or a dataset's rows stand for")
    .requiredOption('--annotations <name>', 'the annotation set whose genes they should be')
    .option('--dataset <name>', 'resolve its rows, in place of a list')
    .addOption(statusOption.choices(ALL_STATUSES.map((status) => status.toLowerCase())))
    .option('--limit <count>', `the most names to list; ${SHOWN}, and all with --json`, asNumber)
    .addOption(encodingOption())
    .option('--json', 'print JSON')
    .action(resolve);
}
