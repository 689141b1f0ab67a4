import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { series } from '../formats/writers.js';
import {
  gaf,
  GENES,
  importTable,
  importWorld,
  moduleTerm,
  OBO,
  PARENT_TERM,
  range,
  tsv,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);
const importMatrix = (name, files, options = {}) =>
  server.import('Dataset', files, { name, values: 'LOG', ...options });
const storedRows = () =>
  server.sql(
    `SELECT (SELECT count(*) FROM "Dataset") d, (SELECT count(*) FROM "MatrixBlock") b, (SELECT count(*) FROM "Study") s`,
  );

describe('a dataset', () => {
  test('keeps its values exactly, in the order of the file, with duplicate labels', async () => {
    const text = 'id\t01005\tb\nAldoa\t0.1\tNA\nx\t1e-300\t-2\nAldoa\t16777217\t999\n';
    const report = await importMatrix('exact', { files: gzipSync(text) }, { missing: '999' });
    expect(report.summary).toBe('Dataset "exact": 3 rows × 2 samples, log, 0 attributes.');
    expect(
      await server.get(
        '{ dataset(name: "exact") { samples { nodes { name } } profiles(labels: ["x", "Aldoa", "y"], skipUnknown: true) { label values } } }',
      ),
    ).toEqual({
      samples: { nodes: [{ name: '01005' }, { name: 'b' }] },
      profiles: [
        { label: 'Aldoa', values: [0.1, null] },
        { label: 'x', values: [1e-300, -2] },
        { label: 'Aldoa', values: [16777217, null] },
      ],
    });
  });

  test('is read back across blocks of both widths', async () => {
    const names = range(3000).map((sample) => `s${sample}`);
    const rowOf = (row) => names.map((_, sample) => row * 3000 + sample + (row === 100 ? 0.1 : 0));
    await importMatrix('wide', {
      files: tsv([['id', ...names], ...range(200).map((row) => [`r${row}`, ...rowOf(row)])]),
    });
    const rows = [0, 87, 88, 100, 199];
    const { profiles } = await server.get(
      `{ dataset(name: "wide") { profiles(labels: ${JSON.stringify(rows.map((row) => `r${row}`))}) { values } } }`,
    );
    expect(profiles.map(({ values }) => values)).toEqual(rows.map(rowOf));
    const widths = await server.sql(
      `SELECT "bytesPerValue" w FROM "MatrixBlock" b JOIN "Dataset" d ON d.id = "datasetId" WHERE name = 'wide' ORDER BY position`,
    );
    expect(widths.map(({ w }) => w)).toEqual([4, 8, 4]);
  });

  test('has the same digest however the file was saved', async () => {
    await importMatrix('tabs', { files: 'id\ta\tb\ng\t1.5\t2\nh\t3\t4.25\n' });
    await importMatrix('excel', { files: '\ufeffid;a;b\r\ng;1,5;2\r\nh;3;4,25\r\n' });
    await importMatrix('other', { files: 'id\ta\tb\ng\t1.5\t2\nh\t3\t4.26\n' });
    const [tabs, excel, other] = await Promise.all(
      ['tabs', 'excel', 'other'].map((name) => server.get(`{ dataset(name: "${name}") { digest } }`)),
    );
    expect(excel).toEqual(tabs);
    expect(other).not.toEqual(tabs);
  });

  test('matches its sheet by name, types the attributes and marks the subject', async () => {
    const samples = 'sample,patient_id,batch,dose,day\nd,p2,2,0.5,d14\nA,p1,1,10,d7\nb,p1,2,2,d14\nz,p9,1,1,d7\n';
    const { notes } = await importMatrix('sheet', { files: 'id\ta\tb\tc\td\ng\t1\t2\t3\t4\n', samples });
    expect(notes.join(' ')).toMatch(/"c".*"z".*"patient_id" is marked as the subject/);
    const { subject, attributes } = await server.get(
      '{ dataset(name: "sheet") { subject attributes { kind values levels { value } } } }',
    );
    expect(subject).toBe('patient_id');
    expect(attributes.map(({ kind, values, levels }) => [kind, values, levels.map(({ value }) => value)])).toEqual([
      ['TEXT', ['p1', 'p1', null, 'p2'], ['p1', 'p2']],
      ['TEXT', ['1', '2', null, '2'], ['1', '2']],
      ['NUMERIC', ['10', '2', null, '0.5'], ['0.5', '2', '10']],
      ['TEXT', ['d7', 'd14', null, 'd14'], ['d7', 'd14']],
    ]);
  });

  const good = 'id\ta\tb\ng\t1\t2\nh\t3\t4\n';
  const long = tsv([['id', 'a', 'b'], ...range(140_000).map((row) => [`g${row}`, row, 1])]);
  test.each([
    [
      'text after a block was written',
      { files: `${long}last\t1\toops\n` },
      {},
      /BAD_FILE: files.txt, line 140002, column 3: "oops"/,
    ],
    ['a cut gzip stream', { files: gzipSync(long).subarray(0, 200_000) }, {}, /BAD_FILE: .*cut/],
    [
      'values of an unknown kind',
      { files: good },
      { values: null },
      /cannot be told \(whole numbers from 1 to 4\).*--values/,
    ],
    [
      'a negative count',
      { files: 'id\ta\tb\ng\t1\t2\nh\t-3\t4\n' },
      { values: 'COUNTS' },
      /line 3: A count cannot be -3/,
    ],
    ['a sheet that names the rows', { files: good, samples: 'sample\tx\ng\tu\nh\tv\n' }, {}, /add --samples-in-rows/],
    ['a probe map of another array', { files: good, probes: 'probe\tentrez\n1_at\t5\n' }, {}, /gives a gene for none/],
    [
      'a misspelt subject',
      { files: good, samples: 'sample\tmouse\na\tu\nb\tv\n' },
      { subject: 'mose' },
      /Did you mean "mouse"/,
    ],
    ['a name in use', { files: good }, { name: 'planted' }, /NAME_TAKEN/],
  ])('is refused for %s, and stores nothing', async (_, files, options, message) => {
    const before = await storedRows();
    await expect(importMatrix('bad', files, { study: 'new', ...options })).rejects.toThrow(message);
    expect(await storedRows()).toEqual(before);
  });

  test('imported twice at once under one name is stored once', async () => {
    const outcomes = await Promise.allSettled([importTable(server, 'twin'), importTable(server, 'twin')]);
    expect(outcomes.map((outcome) => outcome.reason?.message.split(':')[0] ?? 'stored').sort()).toEqual([
      'NAME_TAKEN',
      'stored',
    ]);
  });

  test('whose import is cancelled is not stored', async () => {
    const input = { name: 'cancelled', values: 'LOG', files: [await server.upload('long.tsv', long)] };
    const { id } = await server.get('mutation ($input: DatasetImportInput!) { importDataset(input: $input) { id } }', {
      input,
    });
    expect(await server.get(`mutation { cancelImport(id: "${id}") { status } }`)).toEqual({ status: 'CANCELLED' });
    // The name is locked until the cancelled import has rolled back.
    expect((await importMatrix('cancelled', { files: good })).summary).toMatch('2 rows');
  });

  test('keeps labels that look like code as text', async () => {
    const label = `'); DROP TABLE "Dataset"; -- <img src=x> \\ {a,b} =SUM(A1)`;
    await importMatrix(label, { files: `id\ta\tb\n${label}\t1\t2\ng\t3\t4\n` });
    const query =
      'query ($label: String!) { dataset(name: $label) { rows(search: $label) { nodes { label } } profiles(labels: [$label]) { values } } }';
    expect(await server.get(query, { label })).toEqual({
      rows: { nodes: [{ label }] },
      profiles: [{ values: [1, 2] }],
    });
  });
});

describe('annotations', () => {
  const genesOf = async (annotations, accession) =>
    (
      await server.get(
        `{ term(accession: "${accession}", ontology: "go") { genes(annotations: "${annotations}") { nodes { symbol } } } }`,
      )
    ).genes.nodes.map(({ symbol }) => symbol);

  test('follow alternative ids and replacements, and never count NOT or ND', async () => {
    const file = gaf([
      { id: '1', symbol: 'TWICE', term: PARENT_TERM },
      { id: '1', symbol: 'TWICE', term: 'GO:1000199', evidence: 'IEA' },
      { id: '2', symbol: 'NEGATED', term: PARENT_TERM, qualifier: 'colocalizes_with|NOT' },
      { id: '3', symbol: 'NODATA', term: PARENT_TERM, evidence: 'ND' },
      { id: '4', symbol: 'REPLACED', term: 'GO:9000001' },
      { id: '5', symbol: 'LOST', term: 'GO:9000002' },
      { id: '5', symbol: 'LOST', term: 'GO:7777777' },
    ]);
    const { notes } = await server.import('Annotations', { file }, { name: 'detours', ontology: 'go' });
    expect(notes).toEqual([
      '1 annotation named an alternative id and went to its term: "GO:1000199".',
      '1 annotation named an obsolete term and went to its replacement: "GO:9000001".',
      '1 annotation left out for naming an obsolete term without a replacement: "GO:9000002".',
      '1 annotation left out for naming a term that the ontology lacks: "GO:7777777".',
    ]);
    expect(await genesOf('detours', PARENT_TERM)).toEqual(['TWICE']);
    expect(await genesOf('detours', moduleTerm(5))).toEqual(['REPLACED']);
    expect(
      await server.get('{ gene(identifier: "negated", annotations: "detours") { annotations { negated } } }'),
    ).toEqual({
      annotations: [{ negated: true }],
    });
  });

  describe('keyed by UniProt, with gene_info', () => {
    const info = (id, symbol, synonyms = '-', references = '-') => [
      9606,
      id,
      symbol,
      '-',
      synonyms,
      references,
      ...range(10).map(() => '-'),
    ];
    beforeAll(() => {
      const file = gaf(['P04637', 'K7PPA8'].map((id) => ({ db: 'UniProtKB', id, symbol: 'TP53', term: PARENT_TERM })));
      const genes = tsv([
        [
          '#tax_id',
          'GeneID',
          'Symbol',
          'LocusTag',
          'Synonyms',
          'dbXrefs',
          'chromosome',
          'map_location',
          'description',
          ...'abcdefg',
        ],
        info(7157, 'TP53', 'P53|SHARED', 'MIM:55344|HGNC:HGNC:11998|Ensembl:ENSG00000141510'),
        info(55344, 'PLCXD1', 'SHARED|TP53', 'Ensembl:ENSG00000182378'),
        info(4735, 'SEPTIN2', 'SEPT2'),
        info(23157, 'SEPTIN6', 'SEP2'),
        info(55016, 'MARCHF1', 'MARCH1'),
        info(64757, 'MTARC1', 'MARC1'),
        info(9, 'AC012462.2'),
      ]);
      return server.import('Annotations', { file, genes }, { name: 'joined', ontology: 'go' });
    });

    test.each([
      ['P04637', '7157'],
      ['k7ppa8', '7157'],
      ['tp53', '7157'],
      ['p53', '7157'],
      ['HGNC:11998', '7157'],
      ['TP53|7157', '7157'],
      ['55344', '55344'],
      ['ENSG00000182378.14', '55344'],
      ['ENSG00000182378.14_PAR_Y', '55344'],
      ['AC012462.2', '9'],
      ['AC012462', null],
      ['2-Sep', '4735'],
      ['2023-09-02 00:00:00', '4735'],
      ['1-Mar', null],
      ['SHARED', null],
      ['7157 /// 4735', null],
      ['7157 /// 123456', null],
    ])('resolve %s to %s', async (identifier, accession) => {
      const gene = await server.get(`{ gene(identifier: "${identifier}", annotations: "joined") { accession } }`);
      expect(gene?.accession ?? null).toBe(accession);
    });

    test('show how a list resolves, a page at a time', async () => {
      const resolve = (paging) =>
        server.get(`{ resolution(annotations: "joined", identifiers: ["TP53", "2-Sep", "p53", "1-Mar", "nope"]) {
          mappedCount mergedCount ambiguousCount unknownCount geneCount problem entries(${paging}) {
            pageInfo { endCursor } nodes { label status repaired gene { symbol } candidates { symbol } } } } }`);
      const { entries, ...counts } = await resolve('first: 2');
      expect(counts).toEqual({
        mappedCount: 1,
        mergedCount: 2,
        ambiguousCount: 1,
        unknownCount: 1,
        geneCount: 2,
        problem: null,
      });
      const rest = await resolve(`after: "${entries.pageInfo.endCursor}"`);
      expect(
        [...entries.nodes, ...rest.entries.nodes].map(({ label, status, repaired, gene, candidates }) => [
          ...[label, status, repaired, gene?.symbol],
          ...candidates.map(({ symbol }) => symbol),
        ]),
      ).toEqual([
        ['TP53', 'MERGED', false, 'TP53'],
        ['2-Sep', 'MAPPED', true, 'SEPTIN2'],
        ['p53', 'MERGED', false, 'TP53'],
        ['1-Mar', 'AMBIGUOUS', true, undefined, 'MARCHF1', 'MTARC1'],
        ['nope', 'UNKNOWN', false, undefined],
      ]);
    });
  });

  test('of RNAcentral that join no gene stay out of the universe', async () => {
    const file = gaf([
      { id: '1', symbol: 'A', term: PARENT_TERM },
      { db: 'RNAcentral', id: 'URS01_9606', symbol: 'URS01_9606', term: PARENT_TERM },
    ]);
    await server.import('Annotations', { file }, { name: 'rna', ontology: 'go' });
    expect(await genesOf('rna', PARENT_TERM)).toEqual(['A']);
  });

  test('come from a table of genes and terms', async () => {
    const file = `Pp3c1_10\t${PARENT_TERM}\nPp3c1_20\tGO:1000199, ${moduleTerm(4)}\n`;
    await server.import('Annotations', { file }, { name: 'moss', ontology: 'go', taxon: 3218 });
    expect(await genesOf('moss', PARENT_TERM)).toEqual(['Pp3c1_10', 'Pp3c1_20']);
  });

  test('of another ontology are refused', async () => {
    const file = gaf([{ id: '1', symbol: 'A', term: 'GO:7777777' }]);
    await expect(server.import('Annotations', { file }, { name: 'none', ontology: 'go' })).rejects.toThrow(
      'No annotation names a current term',
    );
  });
});

test('two releases live side by side, and equal content has one digest', async () => {
  await server.import('Ontology', { file: gzipSync(OBO) }, { name: 'same' });
  await server.import('Ontology', { file: OBO.replace('parent process', 'renamed') }, { name: 'later' });
  const terms = await Promise.all(
    ['go', 'same', 'later'].map((name) =>
      server.get(`{ term(accession: "${PARENT_TERM}", ontology: "${name}") { name ontology { digest } } }`),
    ),
  );
  expect(terms.map(({ name }) => name)).toEqual(['parent process', 'parent process', 'renamed']);
  expect(terms.map(({ ontology }) => ontology.digest === terms[0].ontology.digest)).toEqual([true, true, false]);
});

describe('a preview', () => {
  const finish = async (mutation, input, fields) => {
    const { id } = await server.get(`mutation ($input: DatasetImportInput!) { ${mutation}(input: $input) { id } }`, {
      input,
    });
    return server.get(`{ import(id: "${id}", wait: 60) { ${fields} } }`);
  };

  test('tells what an import would store, stores nothing, and leaves its uploads usable', async () => {
    const files = [
      await server.upload('m.tsv', 'id\tLength\ta\tb\tc\nGENE1\t9\t1\t2\tNA\nOLD1\t9\t3\t4\t5\nx\t9\t0\t0\t0\n'),
    ];
    const samples = await server.upload('s.csv', 'sample,donor\na,d1\nb,d1\nc,d2\nz,d3\n');
    const before = await storedRows();
    const { preview } = await finish(
      'previewDataset',
      { name: '', files, samples },
      `preview { rowCount sampleCount valueKind valueSummary firstRows { label values } matchedSampleCount unusedEntries
                 subject resolution(annotations: "world") { mergedCount unknownCount geneCount } }`,
    );
    expect(preview).toEqual({
      rowCount: 3,
      sampleCount: 3,
      valueKind: null,
      valueSummary: 'whole numbers from 0 to 5',
      firstRows: [
        { label: 'GENE1', values: [1, 2, null] },
        { label: 'OLD1', values: [3, 4, 5] },
        { label: 'x', values: [0, 0, 0] },
      ],
      matchedSampleCount: 3,
      unusedEntries: ['z'],
      subject: 'donor',
      resolution: { mergedCount: 2, unknownCount: 1, geneCount: 1 },
    });
    expect(await storedRows()).toEqual(before);
    expect(await finish('importDataset', { name: 'seen', files, samples, values: 'LOG' }, 'status')).toEqual({
      status: 'SUCCEEDED',
    });
  });

  test('of a bad file gives the file, line, column and cause', async () => {
    const files = [await server.upload('bad.tsv', 'id\ta\tb\ng\t1\t2\nh\t3\toops\n')];
    expect(await finish('previewDataset', { name: '', files }, 'problem { file line column cause }')).toEqual({
      problem: { file: 'bad.tsv', line: 3, column: 3, cause: expect.stringMatching(/^"oops" under "b" is not/) },
    });
  });
});

describe('rows that are not the genes of an annotation set', () => {
  const analyse = (dataset) =>
    server.ask('differentialExpression', { groups: { matrix: { dataset }, attribute: 'class' }, annotations: 'world' });

  test.each([
    ['mouse', (gene) => gene.replace('ENE', 'ene'), /UNMAPPED_GENES: .*"Gene1".*mouse or rat/],
    ['probes', (gene) => `${gene.slice(4)}_at`, /UNMAPPED_GENES: Only 0 of 240.*"1_at".*probe map/],
  ])('are refused with examples and the likely cause: %s', async (name, relabel, message) => {
    await importTable(server, name, { labels: GENES.map(relabel) });
    await expect(analyse(name)).rejects.toThrow(message);
  });

  test('are resolved for only so many datasets at once', async () => {
    const fields = range(21).map((copy) => `r${copy}: resolution(annotations: "world") { geneCount }`);
    await expect(server.get(`{ dataset(name: "planted") { ${fields.join(' ')} } }`)).rejects.toThrow('TOO_LARGE');
  });

  test('do not include symbols in lower case', async () => {
    await importTable(server, 'lower', { labels: GENES.map((gene) => gene.toLowerCase()) });
    expect(
      await server.get('{ dataset(name: "lower") { resolution(annotations: "world") { mappedCount problem } } }'),
    ).toEqual({
      resolution: { mappedCount: 240, problem: null },
    });
  });
});

test('a GEO series brings its study, and a column of a matrix can serve as its probe map', async () => {
  await importMatrix('geo', { files: series({ sampleNames: ['GSM1', 'GSM2'], rows: [['1_at', 1, 2]] }) });
  expect(await server.get('{ dataset(name: "geo") { description study { name description } } }')).toEqual({
    description: 'A study, made up',
    study: { name: 'GSE1', description: 'A study, made up' },
  });
  const files = '#1.3\n1\t2\t2\t0\nid\tName\tDescription\ta\tb\n0\t1_at\tGENE1\t1\t2\n';
  await importMatrix('own', { files }, { probeColumn: 'Description' });
  expect(await server.get('{ dataset(name: "own") { rows { nodes { identifiers } } } }')).toEqual({
    rows: { nodes: [{ identifiers: ['GENE1'] }] },
  });
});

test("an h5ad file is read on a worker's thread, with its ordered categories", async () => {
  const files = readFileSync('test/fixtures/formats/cells.h5ad.gz');
  const { summary } = await importMatrix('cells', { files }, { values: null, table: 'counts' });
  expect(summary).toBe('Dataset "cells": 2 rows × 3 samples, counts, 5 attributes.');
  const { attributes } = await server.get('{ dataset(name: "cells") { attributes { kind levels { value } } } }');
  expect(attributes[1]).toEqual({ kind: 'ORDERED', levels: [{ value: 'late' }, { value: 'early' }] });
});

test('the commands preview and import a folder, and resolve its rows', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'ontomics-'));
  const files = {
    ...Object.fromEntries(range(12, 1).map((n) => [`s${n}/counts.txt`, `GENE1\t${n}\nnope\t5\n__no_feature\t99\n`])),
    's1/logs/counts.txt.parcel': '\0',
    '.DS_Store': '\0',
    'sheet.csv': `sample,group\n${range(12, 1)
      .map((n) => `s${n},${n > 6 ? 'b' : 'a'}\n`)
      .join('')}`,
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  try {
    expect(await server.output('import', 'dataset', folder, '--preview', '--annotations', 'world')).toMatch(
      /2 rows × 12 samples, counts[^]*samples: sheet.csv[^]*1 mapped, 0 merged, 0 ambiguous, 1 unknown/,
    );
    await server.output('import', 'dataset', folder, '--name', 'folder');
  } finally {
    rmSync(folder, { recursive: true });
  }
  const totals = await server.sql(
    `SELECT s.name, total FROM "Sample" s JOIN "Dataset" d ON d.id = "datasetId" WHERE d.name = 'folder' ORDER BY position`,
  );
  expect(totals).toEqual(range(12, 1).map((n) => ({ name: `s${n}`, total: n + 5 })));
  expect(await server.output('resolve', '--dataset', 'folder', '--annotations', 'world')).toMatch(/nope +unknown/);
});
