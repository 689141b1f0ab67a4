import { OntomicsError } from '../base/OntomicsError.js';
import { packagePath } from '../base/packageFiles.js';
import type { Client } from './Client.js';
import { type FileImport, importFiles } from './importFiles.js';

const seed = (path: string): string => packagePath(`seeds/${path}`);

function dataset(name: string, prefix: string, options: object, probes?: string): DemoImport {
  const paths = { files: [seed(`${prefix}expression.tsv.gz`)], samples: seed(`${prefix}samples.tsv`), probes };
  return { kind: 'Dataset', paths, options: { name, values: 'LOG', ...options } };
}

type DemoImport = FileImport & { options: { name: string; [option: string]: unknown } };

const HGU133A = seed('probes/hgu133a.tsv.gz');
const HUMAN: DemoImport[] = [
  { kind: 'Ontology', paths: { file: seed('human/go-2022-07-01.obo.gz') }, options: { name: 'go-2022-07-01' } },
  {
    kind: 'Annotations',
    paths: { file: seed('human/gene2go.gz'), genes: seed('human/gene_info.gz') },
    options: { name: 'human', ontology: 'go-2022-07-01' },
  },
];
const DATASETS = [
  dataset('flu', 'flu/', { study: 'influenza', description: 'Blood of 17 people after infection (GSE30550).' }),
  ...['GSE59635', 'GSE59654'].map((series) =>
    dataset(`flu-vaccine-${series}`, `flu-vaccine/${series}.`, {
      study: 'influenza-vaccine',
      description: `Blood cells before and a week after vaccination (${series}).`,
    }),
  ),
  dataset(
    'bladder',
    'bladder/',
    { study: 'bladder-cancer', description: 'Bladder tumours and normal tissue (Dyrskjøt 2004).' },
    HGU133A,
  ),
  dataset(
    'kidney',
    'kidney/',
    { study: 'kidney-cancer', values: 'LINEAR', description: 'Renal cell carcinoma and normal kidney (GSE781).' },
    HGU133A,
  ),
  dataset('cell-lines', 'cell-lines/', {
    study: 'cell-lines',
    values: 'COUNTS',
    description: 'RNA-seq of a B cell line and an embryonic kidney line, twice each (Sultan 2008).',
  }),
];

const KIDNEY = '{ matrix: { dataset: "kidney" }, attribute: "class" }';
const BLADDER = '{ matrix: { dataset: "bladder", topVariable: 500 }, attribute: "cancer" }';
const TUMOURS = `[
  { matrix: { dataset: "bladder" }, attribute: "cancer", levels: ["Normal", "Cancer"] }
  { matrix: { dataset: "kidney" }, attribute: "class", levels: ["normal", "RCC"] }
]`;
const inBatches = (batches: string): string =>
  `dataset: "bladder", samples: [{ attribute: "batch", values: ${batches} }]`;
const SICK = '{ dataset: "flu", samples: [{ attribute: "Condition", values: ["sx"] }] }';
const biclustering = (rows: number): string =>
  `biclustering(input: { matrix: { dataset: "kidney", topVariable: ${rows} }, annotations: "human", count: 20 })`;
const RUNS = [
  `enrichment(input: {
    source: { groups: { matrix: { dataset: "cell-lines" }, attribute: "cell_line" } }
    annotations: "human"
    settings: { regulation: UP }
  })`,
  `differentialExpression(input: { groups: ${KIDNEY}, annotations: "human" })`,
  `enrichment(input: { source: { groups: ${KIDNEY} }, annotations: "human" })`,
  'quality(input: { matrix: { dataset: "bladder" } })',
  `preclustering(input: { matrix: ${SICK}, annotations: "human", columns: { interactionWith: "Hours" } })`,
  `geneSelection(input: { groups: ${KIDNEY}, annotations: "human" })`,
  `prediction(input: {
    forest: { trainedOn: {
      groups: { matrix: { ${inBatches('["1", "3", "4"]')}, topVariable: 2000 }, attribute: "cancer" }
      annotations: "human"
      training: { repeats: 1 }
    } }
    ${inBatches('["2", "5"]')}
    attribute: "cancer"
  })`,
  `classification(input: { groups: ${BLADDER}, annotations: "human", training: { tuningTrials: 6, repeats: 1 } })`,
  `comparison(input: { contrasts: ${TUMOURS}, annotations: "human" })`,
];

export const DEMO_QUERY = `{
  enrichment(wait: 60, input: {
    source: { groups: ${KIDNEY} }
    annotations: "human"
  }) {
    status
    result { terms(first: 5) { nodes { term { accession name } fisher { adjusted } } } }
  }
}`;

/** Returns its id. The demo's data may have been edited since, which is no reason not to serve. */
async function queueRun(client: Client, field: string): Promise<string | undefined> {
  const { data, errors } = await client.send<{ run: { id: string } | null }>(`{ run: ${field} { id } }`);
  if (errors) console.error(`A demo run was not queued: ${errors[0].message}`);
  return data?.run?.id;
}

/** Imports whatever the store lacks of the demo data, and asks for a run of each analysis that it allows. */
export async function seedDemo(client: Client): Promise<void> {
  const stored = await client.request<Record<FileImport['kind'], { name: string }[]>>(
    '{ Ontology: ontologies { name } Annotations: annotationSets { name } Dataset: datasets { name } }',
  );
  for (const item of [...HUMAN, ...DATASETS]) {
    if (stored[item.kind].some(({ name }) => name === item.options.name)) continue;
    console.error(`Importing the demo's "${item.options.name}" …`);
    await importFiles(client, item).catch((error: unknown) => {
      // An import that a killed server left in the queue may have got there first.
      if (!(error instanceof OntomicsError && error.code === 'NAME_TAKEN')) throw error;
    });
  }
  for (const run of RUNS) await queueRun(client, run);
  // The dashboard shows the newest run of each kind.
  const narrow = await queueRun(client, biclustering(500));
  const wide = await queueRun(client, biclustering(2000));
  if (!wide || !narrow) return;
  await queueRun(client, `replication(input: { from: "${wide}", matrix: { dataset: "bladder" } })`);
  await queueRun(client, `matching(input: { first: "${wide}", second: "${narrow}" })`);
}
