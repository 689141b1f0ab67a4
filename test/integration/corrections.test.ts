// Names that two genes share, and values whose kind was misstated.
import { scratchFile } from '../support/commands.js';
import { STUDY } from '../support/downloadedFiles.js';
import { gaf, GENES, importWorld, matrixText, moduleTerm, PARENT_TERM, range, tsv } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);

describe('annotations joined to gene_info', () => {
  // The genes and their names are as in NCBI's gene_info and GO's files.
  const info = (
    taxon,
    id,
    symbol,
    { locus = '-', synonyms = '-', references = '-', type = 'protein-coding', official = '-' },
  ) => [...[taxon, id, symbol, locus, synonyms, references, '-', '-', '-', type, official, '-', '-', '-', '-']];
  async function join(name, taxon, objects, genes) {
    const file = gaf(objects.map(([db, id, symbol, synonyms]) => ({ db, id, symbol, synonyms, term: PARENT_TERM })));
    const files = {
      file: file.replaceAll('taxon:9606', `taxon:${taxon}`),
      genes: tsv(genes.map((gene) => info(taxon, ...gene))),
    };
    return server.import('Annotations', files, { name, ontology: 'go' });
  }
  let report;
  beforeAll(async () => {
    const objects = [
      ['P00395', 'MT-CO1'],
      ['P00403', 'MT-CO2', 'COII|MTCO2'],
      ['P02042', 'HBD'],
      ['P04637', 'TP53'],
      ['X00001', 'STRAY', 'TP53'],
    ];
    report = await join(
      'human',
      9606,
      objects.map((object) => ['UniProtKB', ...object]),
      [
        ...range(4, 1).map((id) => [id, `FIRST${id}`, {}]),
        [4512, 'COX1', { official: 'MT-CO1' }],
        [4513, 'COX2', { synonyms: 'COII|MTCO2' }],
        [3045, 'HBD', {}],
        [100187828, 'HBD', { type: 'unknown' }],
        [7157, 'TP53', { references: 'Ensembl:ENSG00000141510' }],
        [861, 'RUNX1', { references: 'Ensembl:ENSG00000159216' }],
        [100506403, 'LOC100506403', { references: 'Ensembl:ENSG00000159216', type: 'ncRNA' }],
        [6606, 'SMN1', { references: 'Ensembl:ENSG00000172062' }],
        [6607, 'SMN2', { references: 'Ensembl:ENSG00000172062' }],
      ],
    );
    await join(
      'fly',
      7227,
      [
        ['FB', 'FBgn0000463', 'Dl'],
        ['FB', 'FBgn0000014', 'renamed'],
        ['UniProtKB', 'Q1', 'b'],
      ],
      [
        [42313, 'Delta', { synonyms: 'Dl', references: 'FLYBASE:FBgn0000463' }],
        [35047, 'dl', { references: 'FLYBASE:FBgn0260632' }],
        [42037, 'abd-A', { references: 'FLYBASE:FBgn0000014' }],
        [34791, 'b', {}],
        [32724, 'B', {}],
      ],
    );
    await join(
      'plant',
      3702,
      [
        ['TAIR', 'locus:2200935', 'ANAC001', 'AT1G01010'],
        ['AGI_LocusCode', 'AT1G01020', 'x'],
      ],
      [
        [839580, 'NAC001', { locus: 'AT1G01010' }],
        [839569, 'ARV1', { references: 'TAIR:AT1G01020' }],
      ],
    );
  });

  test.each([
    ['human', ['3045', '4512', '4513', '7157', 'X00001']],
    ['fly', ['34791', '42037', '42313']],
    ['plant', ['839569', '839580']],
  ])('of %s go to the right genes', async (annotations, accessions) => {
    const { genes } = await server.get(
      `{ term(accession: "${PARENT_TERM}", ontology: "go") { genes(annotations: "${annotations}") { nodes { accession } } } }`,
    );
    expect(genes.nodes.map(({ accession }) => accession).sort()).toEqual(accessions);
  });

  test('count what stays unjoined', () => {
    expect(report.counts).toContainEqual({ name: 'unjoined', value: 1 });
    expect(report.notes.join()).toContain('1 annotated gene matched nothing in genes.txt: "STRAY"');
  });

  test.each([
    ['human', 'ENSG00000141510.14_TP53', '7157'],
    ['human', 'ENSG00000141510.15_6', '7157'],
    ['human', 'TP53_ENSG00000141510', '7157'],
    ['human', 'ENSG00000141510+ENSG00000159216', undefined],
    ['human', 'ENSG00000159216.19', '861'],
    ['human', 'ENSG00000172062', undefined],
    ['human', 'HBD', '3045'],
    ['human', 'MT-CO1', '4512'],
    ['fly', 'Dl', '42313'],
    ['fly', 'dl', '35047'],
    ['fly', 'b', '34791'],
    ['fly', 'B', '32724'],
    ['fly', 'ABD-A', '42037'],
  ])('in %s resolve %s to %s', async (annotations, label, accession) => {
    const { entries } = await server.get(
      `{ resolution(annotations: "${annotations}", identifiers: ["${label}"]) { entries { nodes { gene { accession } } } } }`,
    );
    expect(entries.nodes[0].gene?.accession).toBe(accession);
  });

  test('never take running numbers for Entrez genes', async () => {
    const files = matrixText([2, 1, 4, 3], ['a', 'b'], STUDY.values.map((row) => row.slice(0, 2)).slice(0, 4));
    await server.import('Dataset', { files }, { name: 'numbered', values: 'LOG' });
    expect(
      await server.get('{ dataset(name: "numbered") { resolution(annotations: "human") { geneCount problem } } }'),
    ).toEqual({
      resolution: { geneCount: 0, problem: expect.stringContaining('They look like row numbers') },
    });
  });

  test('keep genes that differ by case apart in a filter', async () => {
    const files = matrixText(['b', 'B'], STUDY.sampleNames, [range(6), range(6).reverse()]);
    const samples = tsv([['sample', 'group'], ...STUDY.sampleNames.map((name) => [name, name[0]])]);
    await server.import('Dataset', { files, samples }, { name: 'flies', values: 'LOG' });
    const input = {
      groups: { matrix: { dataset: 'flies', genes: ['B'] }, attribute: 'group', test: 'KRUSKAL_WALLIS' },
      annotations: 'fly',
    };
    expect(await server.nodes('differentialExpression', input, 'tests', 'row { labels }')).toEqual([
      { row: { labels: ['B'] } },
    ]);
  });
});

test("InterProScan's table is an annotation set", async () => {
  const match = (protein, ...rest) => [
    protein,
    'a1'.repeat(16),
    300,
    'Pfam',
    'PF1',
    'A "kinase"',
    1,
    90,
    '1E-9',
    'T',
    '01-01-2024',
    ...rest,
  ];
  const file = tsv([
    match('g1.t1'),
    match('g1.t1', 'IPR1', 'Kinase', `${moduleTerm(4)}(InterPro)|${moduleTerm(5)}(PANTHER)`, '-'),
    match('g2.t1', '-', '-', '-', '-'),
    match('g3.t1', 'IPR1', 'Kinase', moduleTerm(4)),
  ]);
  await server.import('Annotations', { file }, { name: 'predicted', ontology: 'go' });
  const { genes } = await server.get(
    `{ term(accession: "${moduleTerm(4)}", ontology: "go") { genes(annotations: "predicted") { nodes { symbol annotations { evidence } } } } }`,
  );
  const IEA = { evidence: 'IEA' };
  expect(genes.nodes).toEqual([
    { symbol: 'g1.t1', annotations: [IEA, IEA] },
    { symbol: 'g3.t1', annotations: [IEA] },
  ]);
});

describe('a table of results', () => {
  const text = tsv([
    ['gene', 'log2FoldChange', 'pvalue', 'padj'],
    ...GENES.map((gene, at) => [gene, 1 + at / 7, ...Array(2).fill(at < 20 ? 1e-6 : at / 241)]),
  ]);

  test('is refused as a list, and tested as scores', async () => {
    const run = (option) =>
      server.command('run', 'enrichment', '--annotations', 'world', option, `@${scratchFile('de.tsv', text)}`);
    const [list, scores] = await Promise.all([run('--list'), run('--scores')]);
    expect(list).toMatchObject({ code: 1, stderr: expect.stringContaining('Give it with --scores') });
    expect(scores).toMatchObject({ code: 0, stdout: expect.stringContaining('module 1 process') });
  });

  test('is refused when it is pasted as a list', async () => {
    const input = { annotations: 'world', source: { list: { genes: text.trim().split(/\s+/) } } };
    await expect(server.ask('enrichment', input)).rejects.toThrow('looks like a table of results');
  });
});

describe('the kind of values', () => {
  const { labels, sampleNames, values } = STUDY;
  const store = (name, change, kind) =>
    server.import(
      'Dataset',
      {
        files: matrixText(
          labels,
          sampleNames,
          values.map((row) => row.map(change)),
        ),
      },
      { name, values: kind },
    );
  const correct = (name, kind) =>
    server.get(`mutation { updateDataset(name: "${name}", changes: { values: ${kind} }) { valueKind } }`);
  const contents = (name) =>
    server.sql(
      `SELECT "valueKind", digest, array(SELECT total FROM "Sample" WHERE "datasetId" = d.id ORDER BY position) totals,
        array(SELECT md5("values") FROM "MatrixBlock" WHERE "datasetId" = d.id ORDER BY position) blocks FROM "Dataset" d WHERE name = $1`,
      [name],
    );

  test('is corrected to what an import of the counts stores, also from their logarithms', async () => {
    await store('right', (count) => count + 9, 'COUNTS');
    await store('linear', (count) => count + 9, 'LINEAR');
    // Without low counts these may be intensities, so they are stored as stated.
    await store('logged', (count) => Math.log2(count + 10), 'LOG');
    expect(await contents('logged')).toMatchObject([{ valueKind: 'LOG' }]);
    await server.output('edit', 'dataset', 'logged', '--values', 'counts');
    await correct('linear', 'COUNTS');
    expect(await contents('logged')).toEqual(await contents('right'));
    expect(await contents('linear')).toEqual(await contents('right'));
    const { report } = await server.get('{ dataset(name: "logged") { report { notes } } }');
    expect(report.notes.join()).toMatch(/changed from log to counts.*were log2\(count \+ 1\)/);
    expect(await correct('right', 'LINEAR')).toEqual({ valueKind: 'LINEAR' });
  });

  test('is restored from logarithms across several blocks', async () => {
    const names = range(3000).map((sample) => `s${sample}`);
    const counts = range(100).map((row) => names.map((_, sample) => (row * 31 + sample * sample) % 211));
    const text = (change) =>
      matrixText(
        GENES,
        names,
        counts.map((row) => row.map(change)),
      );
    await server.import('Dataset', { files: text((count) => count) }, { name: 'wide', values: 'COUNTS' });
    await server.import('Dataset', { files: text((count) => Math.log2(count + 1).toFixed(4)) }, { name: 'xena' });
    const [restored] = await contents('xena');
    expect(restored.blocks).toHaveLength(2);
    expect([restored]).toEqual(await contents('wide'));
  });

  test('cannot become counts if the values are none', async () => {
    const before = await contents('planted');
    await expect(correct('planted', 'COUNTS')).rejects.toThrow(/BAD_USER_INPUT.*These are no counts/);
    expect(await contents('planted')).toEqual(before);
  });
});
