import type { Command } from 'commander';
import { OntomicsError } from '../../base/OntomicsError.js';
import { joined } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import { type Cell, print, printJson, table } from '../../terminal/output.js';
import { connect } from '../connect.js';
import type { StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

interface Listing {
  usage: string;
  description: string;
  query: string;
  /** The data of the answer's one field, as rows. */
  rows: (data: never) => Record<string, Cell>[];
}

const SHOWN_LEVELS = 6;

const LISTINGS: Listing[] = [
  {
    usage: 'ontologies',
    description: 'GO releases',
    query: '{ ontologies { name version termCount } }',
    rows: (all: Api.Ontology[]) => all.map(({ name, version, termCount }) => ({ name, version, terms: termCount })),
  },
  {
    usage: 'annotations',
    description: 'annotation sets',
    query: '{ annotationSets { name ontology { name } taxon geneCount annotationCount } }',
    rows: (all: Api.AnnotationSet[]) =>
      all.map(({ name, ontology, taxon, geneCount, annotationCount }) => ({
        name,
        ontology: ontology.name,
        taxon,
        genes: geneCount,
        annotations: annotationCount,
      })),
  },
  {
    usage: 'collections',
    description: 'collections of gene sets',
    query: '{ collections { name setCount } }',
    rows: (all: Api.Collection[]) => all.map(({ name, setCount }) => ({ name, sets: setCount })),
  },
  {
    usage: 'results',
    description: 'gene tests that other programs made',
    query: '{ importedResults { name geneCount } }',
    rows: (all: Api.ImportedResults[]) => all.map(({ name, geneCount }) => ({ name, genes: geneCount })),
  },
  {
    usage: 'orthologues',
    description: 'tables of orthologues',
    query: '{ orthologues { name taxon pairCount } }',
    rows: (all: Api.Orthologues[]) => all.map(({ name, taxon, pairCount }) => ({ name, taxon, pairs: pairCount })),
  },
  {
    usage: 'studies',
    description: 'studies and their datasets',
    query: '{ studies { name description datasets { name } } }',
    rows: (all: Api.Study[]) =>
      all.map(({ name, description, datasets }) => ({
        name,
        datasets: datasets.map((dataset) => dataset.name).join(', '),
        description,
      })),
  },
  {
    usage: 'datasets',
    description: 'datasets',
    query: '{ datasets { name study { name } valueKind rowCount sampleCount subject } }',
    rows: (all: Api.Dataset[]) =>
      all.map(({ name, study, valueKind, rowCount, sampleCount, subject }) => ({
        name,
        study: study?.name,
        values: valueKind.toLowerCase(),
        rows: rowCount,
        samples: sampleCount,
        subject,
      })),
  },
  {
    usage: 'attributes <dataset>',
    description: "a dataset's sample attributes",
    query:
      'query ($name: String!) { dataset(name: $name) { attributes { name kind reference levels { value sampleCount } } } }',
    rows: ({ attributes }: Api.Dataset) =>
      attributes.map(({ name, kind, reference, levels }) => {
        const shown = levels.map(({ value, sampleCount }) => `${value} (${sampleCount})`);

        return { name, kind: kind.toLowerCase(), reference, levels: joined(shown, SHOWN_LEVELS) };
      }),
  },
  {
    usage: 'runs [dataset]',
    description: 'the latest 1,000 runs',
    query: `query ($name: String) {
      runs(first: 1000, filter: { dataset: $name }) { nodes { id title note starred startedBy analysis status outdated dataset { name } provenance { createdAt } } } }`,
    rows: ({ nodes }: Api.RunConnection) =>
      nodes.map(({ id, title, starred, startedBy, analysis, status, outdated, provenance }) => ({
        id,
        analysis: analysis.toLowerCase().replace('_', '-'),
        status: status.toLowerCase() + (outdated ? ', outdated' : ''),
        requested: String(provenance.createdAt),
        ...(nodes.some((run) => run.startedBy) && { by: startedBy }),
        title: starred ? `★ ${title}` : title,
      })),
  },
];

export function addListCommands(program: Command): void {
  const parent = program.command('list').description('list what a store holds');
  for (const { usage, description, query, rows } of LISTINGS) {
    const command = storeCommand(parent, usage, description).option('--json', 'print JSON');
    command.action(async () => {
      const options = command.opts<StoreOptions & { json?: boolean }>();
      const [name] = command.args;
      const [data] = Object.values(
        await (await connect(options)).client.request<Record<string, never>>(query, { name }),
      );
      if (data === null) throw new OntomicsError('NOT_FOUND', `There is no dataset "${name}".`);
      if (options.json) printJson(data);
      else print(table(rows(data)) ?? 'None.');
    });
  }
}
