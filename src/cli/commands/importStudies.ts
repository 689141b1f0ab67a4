import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { capitalized, counted, listed } from '../../base/wording.js';
import type { ManifestStudy } from '../../formats/readManifest.js';
import type { Dataset, Run } from '../../generated/graphql.js';
import { asEnum } from '../../terminal/argumentTypes.js';
import { openFile } from '../../terminal/geneListArgument.js';
import { print } from '../../terminal/output.js';
import { awaitEnd } from '../awaitEnd.js';
import type { Client } from '../Client.js';
import { connect } from '../connect.js';
import { importFiles } from '../importFiles.js';
import { listDataFiles } from '../listDataFiles.js';
import type { StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

interface Options extends StoreOptions {
  annotations?: string;
  encoding?: string;
}

async function isStored(client: Client, name: string, paths: string[]): Promise<boolean> {
  const query = 'query ($name: String!) { dataset(name: $name) { report { files { digest } } } }';
  const { dataset } = await client.request<{ dataset: Pick<Dataset, 'report'> | null }>(query, { name });
  if (!dataset) return false;
  const stored = dataset.report.files.map(({ digest }) => digest);
  for (const { path } of await listDataFiles(paths)) {
    const hash = createHash('sha256');
    await pipeline(createReadStream(path), hash);
    if (stored.includes(hash.digest('hex'))) continue;
    throw new OntomicsError(
      'NAME_TAKEN',
      `The dataset "${name}" was imported from other files than ${path}. Choose another name, or delete it.`,
    );
  }
  return true;
}

/** Imports a study unless it is stored, and runs its contrast unless that is. Returns what it did. */
async function addStudy(client: Client, study: ManifestStudy, folder: string, annotations?: string): Promise<string> {
  const { name, attribute, levels, adjustFor, orthologues } = study;
  const at = (path?: string): string | undefined => path && resolve(folder, path);
  const paths = {
    files: study.files.map((path) => resolve(folder, path)),
    samples: at(study.samples),
    probes: at(study.probes),
  };
  const wasStored = await isStored(
    client,
    name,
    Object.values(paths).flatMap((path) => path ?? []),
  );
  const options = { name, study: study.study, subject: study.subject, values: study.values && asEnum(study.values) };
  if (!wasStored) await importFiles(client, { kind: 'Dataset', paths, options });
  const imported = wasStored ? 'was already stored' : 'was imported';
  if (!attribute) return `${imported}.`;

  const groups = { matrix: { dataset: name, orthologues }, attribute, levels, adjustFor };
  const [field, input] = annotations
    ? ['enrichment', { source: { groups }, annotations }]
    : ['differentialExpression', { groups }];
  const start = `query ($input: ${capitalized(field)}Input!) { run: ${field}(input: $input) { id status } }`;
  const { run } = await client.request<{ run: Run }>(start, { input });
  if (['FAILED', 'CANCELLED'].includes(run.status))
    await client.request('mutation ($id: ID!) { retryRun(id: $id) { id } }', { id: run.id });
  await awaitEnd(client, 'run', run.id);
  return `${imported}, and its contrast ${run.status === 'SUCCEEDED' ? 'was already' : 'is now'} ${run.id}.`;
}

async function importStudies(path: string, { annotations, encoding, ...options }: Options): Promise<void> {
  const { readManifest } = await import('../../formats/readManifest.js');
  const studies = await readManifest(await openFile(path, { encoding }));
  const { client } = await connect(options);
  const failed: string[] = [];
  for (const study of studies) {
    try {
      print(`"${study.name}" ${await addStudy(client, study, dirname(path), annotations)}`);
    } catch (error) {
      if (!(error instanceof OntomicsError) || error.code === 'SETUP') throw error;
      print(`"${study.name}" failed: ${error.message}`);
      failed.push(study.name);
    }
  }
  requireInput(
    failed.length === 0,
    `${counted(failed.length, 'study', 'studies')} failed: ${listed(failed)}. Run this again once that is mended; nothing is done twice.`,
  );
}

export function addStudiesCommand(parent: Command): void {
  storeCommand(
    parent,
    'studies <manifest>',
    'the studies in a table, each with its contrast; what is stored is passed over',
  )
    .option(
      '--annotations <name>',
      "make each contrast's enrichment under this annotation set, and not just its gene test",
    )
    .option('--encoding <name>', 'that of the manifest, if it is not UTF-8')
    .action(importStudies);
}
