import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname } from 'node:path';
import { finished } from 'node:stream/promises';
import { gunzipSync } from 'node:zlib';
import pg from 'pg';
import { readInParts } from '../../src/downloads/readInParts.js';
import { sql } from '../../src/store/pagedList.js';
import { scratchFile, scratchFolder } from '../support/commands.js';
import { downloadsFrom, readTable, runOf } from '../support/downloads.js';
import {
  endless,
  moduleGenes,
  PARENT_TERM,
  GENES,
  importTable,
  importWorld,
  plantedValues,
  range,
  tsv,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const annotations = 'world';
const GMT = 'first\t=text\tGENE1\tGENE2\nsecond\tna\tGENE3\n';

const ids = {};
const server = useServer(async (server) => {
  await importWorld(server);
  await server.import('Collection', { file: GMT }, { name: 'modules' });
  const source = { list: { genes: GENES.slice(0, 20) } };
  ids.enrichment = await runOf(server, 'enrichment', { source, annotations, settings: { collections: ['modules'] } });
});

const { textAt, fileOf, tableOf, linesOf } = downloadsFrom(server, ids);
const datasetId = async (name) =>
  (await server.get(`query ($name: String!) { dataset(name: $name) { id } }`, { name })).id;

describe('matrices', () => {
  test('a run’s matrix has its samples and genes after merging, filters and the transform', async () => {
    const samples = range(7).map((sample) => ({ name: `S${sample}`, class: 'AAABBBC'[sample], batch: sample }));
    const counts = GENES.map((_, gene) => samples.map((_, sample) => 10 + ((gene * 7 + sample * sample * 13) % 90)));
    const values = [...counts, counts[5], counts[6]].with(1, Array(7).fill(0));
    await importTable(server, 'counts', { labels: [...GENES, 'OLD1', 'nothing'], samples, values, kind: 'COUNTS' });
    const groups = { matrix: { dataset: 'counts' }, attribute: 'class', levels: ['A', 'B'] };
    const id = await runOf(server, 'differentialExpression', { groups, annotations });
    await server.setAttribute('counts', 'class', { S0: 'B' });

    const [version, size, header, ...rows] = await linesOf(id, 'matrix.gct');
    expect([version, size, header]).toEqual([
      ['#1.2'],
      ['239', '6'],
      ['Name', 'Description', ...range(6).map((n) => `S${n}`)],
    ]);
    const design = await tableOf(id, 'design');
    // As limma's voom.
    const logCpm = (count, sample) =>
      Math.log2((1e6 * (count + 0.5)) / (design[sample].librarySize * design[sample].tmmFactor + 1));
    const [, , ...merged] = rows.find(([, symbol]) => symbol === 'GENE1');
    expect(merged.map(Number)).toEqual(range(6).map((n) => expect.closeTo(logCpm(counts[0][n] + counts[5][n], n), 12)));
    expect(rows.map(([label]) => label).sort()).toEqual((await tableOf(id, 'tests')).map(({ label }) => label).sort());
    expect((await tableOf(id, 'excluded')).map(({ reason }) => reason).sort()).toEqual([
      'LOW_COUNT',
      'MERGED',
      'UNMAPPED',
    ]);
    expect(design).toMatchObject(
      range(6).map((n) => ({
        sample: `S${n}`,
        class: samples[n].class,
        // That of the kept genes, as with edgeR's `keep.lib.sizes = FALSE`; the last row is no gene.
        librarySize: values.slice(0, -1).reduce((sum, row) => sum + row[n], 0),
      })),
    );
    expect(design[0].tmmFactor).not.toBe(1);
  });

  test('a dataset’s downloads import as the same dataset', async () => {
    const values = plantedValues().map((row, gene) =>
      row.map((value, sample) => (gene === sample ? null : -value / 3)),
    );
    const probes = tsv([['probe', 'symbol'], ...GENES.map((gene, row) => [`p${row}`, row ? `${gene} /// X` : ''])]);
    await importTable(server, 'first', { labels: GENES.map((_, row) => `p${row}`), values, probes });
    const id = await datasetId('first');
    const [files, samples, map] = await Promise.all(
      ['values.csv', 'samples.tsv', 'probes.tsv'].map((name) => fileOf(id, name)),
    );
    await server.import('Dataset', { files, samples, probes: map }, { name: 'second', values: 'LOG' });
    const [first, second] = await server.sql(`
      SELECT digest, "probeMapDigest", (SELECT array_agg(a.digest ORDER BY a.id) FROM "Attribute" a WHERE "datasetId" = d.id)
      FROM "Dataset" d WHERE name IN ('first', 'second')`);
    expect(second).toEqual(first);
  });
});

test('an annotation set’s terms have the genes of their kinds and parts, but not of what regulates them', async () => {
  const [{ downloads }] = await server.get('{ annotationSets { downloads { url } } }');
  expect((await textAt(downloads[0].url)).split('\n')).toContain(
    [PARENT_TERM, 'parent process', ...[...moduleGenes(1), ...moduleGenes(2)].sort()].join('\t'),
  );
});

test('numbers that are names keep their spelling', async () => {
  const samples = [
    ['007', '1.1', '-2.50'],
    ['8', '1.10', '3'],
  ].map(([mouse, cage, dose], n) => ({ name: `S${n}`, mouse, cage, dose }));
  await importTable(server, 'spelt', {
    labels: ['A', 'B'],
    samples,
    values: [
      [1.5, 2],
      [3, 4.5],
    ],
  });
  expect((await linesOf(await datasetId('spelt'), 'samples.tsv')).slice(1)).toEqual([
    ['S0', '007', '1.1', '-2.5'],
    ['S1', '8', '1.10', '3'],
  ]);
});

test('a user’s name cannot leave the file name or the header', async () => {
  const name = '../"; x=$(é)\\ 中.exe';
  await importTable(server, name, { labels: ['=A1', '-B'], values: plantedValues().slice(0, 2) });
  const response = await fetch(`${server.url}/exports/${await datasetId(name)}/values.csv`);
  const [, encoded] = /^attachment; filename="?[^"/\\;]+"?; filename\*=UTF-8''(\S+)$/.exec(
    response.headers.get('content-disposition'),
  );
  expect(decodeURIComponent(encoded)).toBe('x-é-中-exe-values.csv');
  expect(response.headers.get('content-type')).toBe('text/csv; charset=utf-8');
  expect(readTable(await response.text(), ',').map(({ label }) => label)).toEqual(["'=A1", "'-B"]);
});

test('what is not there is a 404 with the choices', async () => {
  await expect(fileOf('enrichment', 'term.tsv')).rejects.toThrow(/^404 .*Did you mean "terms"\?/);
  await expect(fileOf('enrichment', 'terms.gct')).rejects.toThrow(/^404 .*"tsv", "csv", "xlsx"/);
  await expect(fileOf('enrichment', 'terms')).rejects.toThrow('404 A download is at /exports/ID/NAME.FORMAT');
  for (const owner of ['run_99999', 'run_99999999999', 'dataset_1_2', 'subset_1_1', '%00', '(_1']) {
    await expect(fileOf(owner, 'terms.tsv')).rejects.toThrow('404 Nothing with downloads has the id');
  }
  const { id, downloads } = await server.ask('biclustering', endless(1), 'id downloads { name }');
  await server.get(`mutation { cancelRun(id: "${id}") { id } }`);
  expect(downloads).toEqual([]);
  await expect(fileOf(id, 'biclusters.tsv')).rejects.toThrow(/^404 .* has no result: its status is CANCELLED/);
});

describe('a download that fails on its way', () => {
  let url;
  beforeAll(async () => {
    const samples = range(400).map((sample) => ({ name: `S${sample}`, class: sample % 2 }));
    const labels = range(700).map((gene) => `G${gene}`);
    await importTable(server, 'torn', { labels, samples, values: labels.map(() => range(400).map((n) => n % 10)) });
    const id = await datasetId('torn');
    url = `/exports/${id}/values.tsv`;
    // What a reader finds if the dataset is deleted after its first block.
    await server.sql('DELETE FROM "MatrixBlock" WHERE position = 1 AND "datasetId" = $1', [id.split('_')[1]]);
  });

  test('is an error to HTTP clients, even under HTTP/1.0, where a closed connection marks the end', async () => {
    await expect(textAt(url)).rejects.toThrow(/terminated|fetch failed/);
    const { port, host } = new URL(server.url);
    const socket = connect({ port, host: '127.0.0.1', allowHalfOpen: true }).resume();
    socket.write(`GET ${url} HTTP/1.0\r\nHost: ${host}\r\n\r\n`);
    // Node may report a reset that follows data as an end. Writing then fails, which after an orderly close it would not.
    socket.on('end', () => socket.end('more'));
    await expect(finished(socket)).rejects.toMatchObject({ code: expect.stringMatching(/ECONNRESET|EPIPE/) });
  });

  test('leaves the command’s older file as it was', async () => {
    const path = scratchFile('values.tsv', 'older');
    expect(await server.command('export', 'torn', '-o', path)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/broke off|ECONNRESET/),
    });
    expect([readdirSync(dirname(path)), readFileSync(path, 'utf8')]).toEqual([['values.tsv'], 'older']);
  });

  test('a table is read in parts that hold no connection, and a delete between them is noticed', async () => {
    const pool = new pg.Pool({ connectionString: server.databaseUrl });
    const source = {
      from: sql`"DatasetRow" r`,
      where: sql`r."datasetId" = (SELECT id FROM "Dataset" WHERE name = 'torn')`,
      position: sql`r.position`,
    };
    const open = () => readInParts({ pool }, source, { select: sql`r.label`, width: 1000 });
    const [whole, torn] = [await open(), await open()];
    const labels = [];
    for await (const [label] of whole.rows) labels.push(label);
    expect([whole.rowCount, labels]).toEqual([700, range(700).map((gene) => `G${gene}`)]);

    await torn.rows.next();
    expect(pool.idleCount).toBe(pool.totalCount);
    await server.get('mutation { deleteDataset(name: "torn") { deleted } }');
    const readOn = async () => {
      for await (const row of torn.rows) labels.push(row);
    };
    await expect(readOn().finally(() => pool.end())).rejects.toThrow('deleted during the download');
  });
});

describe('ontomics export', () => {
  test('prints a run’s main table, and a collection by its name', async () => {
    expect(await server.output('export', ids.enrichment)).toBe(await fileOf('enrichment', 'terms.tsv'));
    expect(await server.output('export', 'modules')).toBe(GMT.replace('=', "'="));
  });

  test('takes the format from the file’s name, and writes through a link', async () => {
    const target = scratchFile('target', '');
    const link = `${scratchFolder()}/sets.GMT.gz`;
    symlinkSync(target, link);
    await server.output('export', ids.enrichment, '-o', link);
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(String(gunzipSync(readFileSync(target)))).toBe(await fileOf('enrichment', 'gene-sets.gmt'));
  });

  test('writes all downloads into a folder', async () => {
    const folder = `${scratchFolder()}/new`;
    await server.output('export', ids.enrichment, '--all', folder, '--format', 'csv');
    expect(readdirSync(folder).join(' ')).toBe(
      'aspects.csv gene-sets.gmt genes.csv ignored.csv sets.csv terms.csv workbook.xlsx',
    );
  });

  test.each([
    [['planted', '-o', 'old.xls'], '.xls is no format that Ontomics writes'],
    [['plantd'], 'Did you mean "planted"?'],
    [['planted', 'samples', '--format', 'gct'], '"samples" does not come as gct. Choose from tsv, csv, xlsx.'],
  ])('refuses %j', async (args, message) => {
    expect(await server.command('export', ...args)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});
