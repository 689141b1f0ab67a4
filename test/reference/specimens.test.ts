// Files as their programs and archives wrote them, against what R reads in them.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { groupBy } from '../../src/base/collections.js';
import { readAnnotations } from '../../src/formats/readAnnotations.js';
import { readGmt } from '../../src/formats/readGmt.js';
import { readProbeMap } from '../../src/formats/readProbeMap.js';
import { fileOf } from '../formats/files.js';
import { dataPath, readJson, report, server } from '../support/referenceData.js';

const folder = mkdtempSync(join(tmpdir(), 'ontomics-'));
const tested = new Set();
let fromR;

beforeAll(() => {
  execFileSync('Rscript', ['test/reference/specimens.R', dataPath(''), folder], { stdio: 'pipe' });
  fromR = readJson(join(folder, 'found.json'));
});
afterAll(() => rmSync(folder, { recursive: true }));

const specimens = () =>
  ['packaged', 'external'].flatMap((part) =>
    readdirSync(dataPath(`${part}/formats`), { recursive: true })
      .map((name) => dataPath(`${part}/formats/${name}`))
      .filter((path) => statSync(path).isFile()),
  );

function pathsOf(part) {
  const paths = specimens().filter((path) => path.includes(`/formats/${part}`));
  for (const path of paths) tested.add(path);
  return paths;
}
const bytesOf = (name) => readFileSync(pathsOf(name)[0]);

async function importDataset(name, part, options) {
  const files = await Promise.all(pathsOf(part).map((path) => server.upload(basename(path), readFileSync(path))));
  const { id } = await server.get('mutation ($input: DatasetImportInput!) { importDataset(input: $input) { id } }', {
    input: { name, files, ...options },
  });
  return (await server.get(`{ import(id: "${id}", wait: 60) { error { message } } }`)).error?.message;
}

/** Every row, through the API. */
async function storedRows(dataset, labels) {
  const query =
    'query ($dataset: String!, $labels: [String!]!) { dataset(name: $dataset) { profiles(labels: $labels) { label values } } }';
  const distinct = [...new Set(labels)];
  const rows = [];
  for (let start = 0; start < distinct.length; start += 1000) {
    rows.push(...(await server.get(query, { dataset, labels: distinct.slice(start, start + 1000) })).profiles);
  }
  return groupBy(rows, ({ label }) => label);
}

// The kind is stated only where neither the format nor the values tell it.
test.each(
  [
    ['series', 'GSE42872', 'LOG'],
    ['leukemia', 'Leukemia', 'LINEAR', { values: 'LINEAR' }],
    ['gct12', 'small.v1_2', 'LOG', { values: 'LOG' }],
    ['gct13', 'p100', 'LOG'],
    ['workbook', 'counts.xlsx', 'COUNTS', { values: 'COUNTS' }],
    ['featureCounts', 'featureCounts', 'COUNTS'],
    ['star', 'gdc.', 'COUNTS'],
    ['htseq', 'htseq/', 'COUNTS'],
    ['tenX2', '10x_v2/', 'COUNTS'],
    ['tenX3', '10x_v3/', 'COUNTS'],
    ['h5ad', '10x_pbmc', 'LOG'],
    ['h5adRaw', '10x_pbmc', 'LOG', { table: 'raw', values: 'LOG' }],
    ['bodymap', 'IlluminaBodymap', 'COUNTS'],
    ['exprs', 'blank_corner', 'LINEAR'],
  ].map(([name, part, kind, options = {}]) => ({ name, part, kind, options })),
)('$part is stored as R reads it ($name)', async ({ name, part, kind, options }) => {
  const dataset = `specimen ${name}`;
  expect(await importDataset(dataset, part, options)).toBeUndefined();
  const { labels, samples, attributes } = fromR[name];
  const stored = await server.get(
    `{ dataset(name: "${dataset}") { valueKind rowCount samples(first: 1000) { nodes { name } } attributes { name values } } }`,
  );
  expect([stored.valueKind, stored.rowCount]).toEqual([kind, labels.length]);
  expect(stored.samples.nodes.map((sample) => sample.name)).toEqual(samples);
  expect(Object.fromEntries(stored.attributes.map((one) => [one.name, one.values]))).toMatchObject({ ...attributes });

  const expected = new Float64Array(new Uint8Array(readFileSync(join(folder, name))).buffer);
  const rows = await storedRows(dataset, labels);
  let largestError = 0;
  labels.forEach((label, row) =>
    rows
      .get(label)
      .shift()
      .values.forEach((value, sample) => {
        const other = expected[row * samples.length + sample];
        if (!Object.is(value ?? NaN, other) && value !== other)
          largestError = Math.max(largestError, Math.abs(value / other - 1));
      }),
  );
  // R's parser of decimals is not correctly rounded, and can be off in the last bit.
  expect(report(name, { values: expected.length, largestError }).largestError).toBeLessThan(3e-16);
});

test('a series without values is refused for that reason', async () => {
  expect(await importDataset('specimen empty', 'GSE99709', {})).toContain('The series has no values');
});

test('the platform table and the GMT file give what R reads', async () => {
  const { identifiers } = await readProbeMap(fileOf(bytesOf('GPL96')));
  expect(Object.fromEntries(identifiers)).toEqual(fromR.platform);
  const { sets } = await readGmt(fileOf(bytesOf('h.all')));
  expect(Object.fromEntries(sets.map(({ name, genes }) => [name, genes]))).toEqual(fromR.collection);
});

test.each([
  ['goa_yeast.excerpt.v2_1.gaf.gz', 559292],
  ['goa_human_head.v2_2.gaf', 9606],
  ['mgi.v2_2.gaf', 10090],
  ['gene2go.excerpt.gz', 9606],
])('%s gives the pairs of gene and term that R reads', async (name, taxon) => {
  const { genes, annotations } = await readAnnotations(fileOf(bytesOf(name)), { taxon });
  expect([...new Set(annotations.map(({ gene, term }) => `${genes[gene].accession} ${term}`))]).toEqual(fromR[name]);
});

test.each(['go.2013-07-13.obo.gz', 'goslim_generic.obo'])(
  '%s has the terms and relations that R counts',
  async (name) => {
    const { counts } = await server.import('Ontology', { file: bytesOf(name) }, { name });
    await server.get(`mutation { deleteOntology(name: "${name}") { deleted } }`);
    expect(counts.map(({ value }) => value)).toEqual(fromR[name]);
  },
);

test('no specimen is left out', () => {
  expect(specimens().filter((path) => !tested.has(path))).toEqual([]);
});
