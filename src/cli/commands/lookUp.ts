import type { Command } from 'commander';
import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { listed, quote } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { ResultView } from '../../terminal/AnalysisCommand.js';
import { asNumber } from '../../terminal/argumentTypes.js';
import { print, printJson } from '../../terminal/output.js';
import type { Client } from '../Client.js';
import { connect } from '../connect.js';
import type { StoreOptions } from '../storeLocation.js';
import { geneView, searchView, termView } from './lookUpViews.js';
import { storeCommand } from './storeCommand.js';

type Options = StoreOptions & { json?: boolean; first: number; annotations?: string; ontology?: string };

/** The name of the one annotation set or release, where the option names none. */
async function onlyName(client: Client, field: 'annotationSets' | 'ontologies', option: string): Promise<string> {
  const { all } = await client.request<{ all: { name: string }[] }>(`{ all: ${field} { name } }`);
  const names = all.map(({ name }) => name);
  requireInput(names.length > 0, 'Import an ontology and annotations first.');
  requireInput(names.length === 1, `Choose among ${listed(names)} with ${option}.`);
  return names[0];
}

function show<Found>(found: Found, view: ResultView<Found>, { json }: Options): void {
  if (json) printJson(found);
  else print(...view.describe(found));
}

function notFound(what: string, name: string): never {
  throw new OntomicsError('NOT_FOUND', `${quote(name)} is not ${what}. \`ontomics search\` shows what comes near.`);
}

async function showGene(identifier: string, options: Options): Promise<void> {
  const { client } = await connect(options);
  const annotations = options.annotations ?? (await onlyName(client, 'annotationSets', '--annotations'));
  const { gene } = await client.request<{ gene: Api.Gene | null }>(
    `query ($identifier: String!, $annotations: String!, $first: Int!) {
      gene(identifier: $identifier, annotations: $annotations) { ${geneView.fields} } }`,
    { identifier, annotations, first: options.first },
  );
  show(gene ?? notFound(`one gene of "${annotations}"`, identifier), geneView, options);
}

async function showTerm(accession: string, options: Options): Promise<void> {
  const { client } = await connect(options);
  const ontology = options.ontology ?? (await onlyName(client, 'ontologies', '--ontology'));
  const { term } = await client.request<{ term: Api.Term | null }>(
    `query ($accession: String!, $ontology: String!, $first: Int!) {
      term(accession: $accession, ontology: $ontology) { ${termView.fields} } }`,
    { accession, ontology, first: options.first },
  );
  show(term ?? notFound(`an accession in "${ontology}"`, accession), termView, options);
}

async function showSearch(words: string[], options: Options): Promise<void> {
  const { client } = await connect(options);
  const { search } = await client.request<{ search: Api.SearchResults }>(
    `query ($text: String!, $annotations: String, $first: Int!) {
      search(text: $text, annotations: $annotations) { ${searchView.fields} } }`,
    { text: words.join(' '), annotations: options.annotations, first: options.first },
  );
  show(search, searchView, options);
}

export function addLookUpCommands(program: Command): void {
  const command = (usage: string, description: string): Command =>
    storeCommand(program, usage, description)
      .option('--first <count>', 'how many to show of each list', asNumber, 10)
      .option('--json', 'print JSON');
  command('gene <identifier>', "show a gene's expression in every dataset, and the results that involve it")
    .option('--annotations <name>', 'the annotation set, if there are several')
    .action(showGene);
  command('term <accession>', 'show the results that involve a term')
    .option('--ontology <name>', 'the GO release, if there are several')
    .action(showTerm);
  command('search <text...>', 'find genes, terms, studies, datasets and samples')
    .option('--annotations <name>', "only this annotation set's genes and terms")
    .action(showSearch);
}
