import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { scratchFolder } from './commands.js';
import { TestClient } from './TestClient.js';

/** The server of the reference suite, which holds the human and yeast annotations. */
export const server = new TestClient(process.env.ONTOMICS_TEST_SERVER);

export const dataPath = (path) => join(process.env.ONTOMICS_REFERENCE_DATA, 'data', path);
export const referencePath = (name) => join(process.env.ONTOMICS_REFERENCE_DATA, 'reference', name);
export const readText = (path) => String(path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path));
export const readJson = (path) => JSON.parse(readText(path));

/** A tab-separated table, as objects of text. */
export function readTable(path) {
  const [header, ...rows] = readText(path)
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(header.map((name, column) => [name, cells[column]])));
}

/** Imports through the command, unless another test file does so first. */
export async function importOnce(name, file, values, ...options) {
  const { code, stderr } = await server.command(
    'import',
    'dataset',
    file,
    '--name',
    name,
    '--values',
    values,
    ...options,
  );
  if (code !== 0 && !stderr.includes('There is already a dataset')) throw new Error(stderr);
}

export const importStudy = (name, matrix, values, ...options) =>
  importOnce(
    name,
    dataPath(matrix),
    values,
    '--samples',
    dataPath(matrix.replace(/[^/.]+\.tsv\.gz$/, 'samples.tsv')),
    ...options,
  );

export const importChiaretti = () =>
  importStudy(
    'leukaemia',
    'packaged/leukaemia/expression.tsv.gz',
    'log',
    '--probes',
    dataPath('packaged/probes/hgu95av2.tsv.gz'),
  );

/** Chiaretti's and Golub's studies, which are on different arrays. */
export async function importLeukaemias() {
  await importChiaretti();
  await importStudy(
    'golub',
    'external/golub/expression.tsv.gz',
    'linear',
    '--probes',
    dataPath('external/golub/hu6800.tsv.gz'),
  );
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const median = (values) => values.toSorted((first, second) => first - second)[Math.floor(values.length / 2)];
export const largest = (values) => values.reduce((most, value) => Math.max(most, value));
export const relativeError = (actual, expected) => Math.abs(actual / expected - 1);

/** Prints what was measured, so that the margin shows and not just the pass. */
export function report(name, figures) {
  process.stderr.write(
    `  ${name}: ${JSON.stringify(figures, (_, value) => (typeof value === 'number' ? Number(value.toPrecision(6)) : value))}\n`,
  );
  return figures;
}

/** Runs an R script, and gives what it prints. */
export const runR = async (args, options?) => (await promisify(execFile)('Rscript', args, options)).stdout;

/** Studies of counts that several files use. */
export async function importCounts() {
  const external = (path) => dataPath(`external/${path}`);
  await importOnce('airway', external('airway/counts.csv.gz'), 'counts', '--samples', external('airway/samples.csv'));
  await importOnce('kang', external('kang/matrix'), 'counts', '--samples', external('kang/cells.csv'));
  await importStudy('mammary', 'external/mammary/counts.tsv.gz', 'counts');
}

export const importFlu = () => importStudy('flu', 'packaged/flu/expression.tsv.gz', 'log');

export const importBladder = () =>
  importStudy(
    'bladder',
    'packaged/bladder/expression.tsv.gz',
    'log',
    '--probes',
    dataPath('packaged/probes/hgu133a.tsv.gz'),
  );

/** A study under its own name, from a folder that has several. */
export const importNamed = (folder, name) =>
  importOnce(
    name,
    dataPath(`${folder}/${name}.expression.tsv.gz`),
    'log',
    '--samples',
    dataPath(`${folder}/${name}.samples.tsv`),
  );

/** Writes all downloads of a gene test into a new folder. */
export async function exportTest(input) {
  await server.result('differentialExpression', input, 'id');
  const folder = scratchFolder();
  await server.output('export', (await server.ask('differentialExpression', input)).id, '--all', folder);
  return folder;
}
