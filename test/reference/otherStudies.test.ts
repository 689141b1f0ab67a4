import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/commands.js';
import {
  dataPath,
  importCounts,
  importFlu,
  importStudy,
  readTable,
  readText,
  report,
  runR,
  server,
} from '../support/referenceData.js';

describe('mice with tuberculosis', () => {
  const mice = (orthologues?) => ({
    matrix: { dataset: 'tuberculosis', orthologues },
    attribute: 'infected',
    levels: ['no', 'yes'],
  });

  beforeAll(async () => {
    await importFlu();
    await importCounts();
    await importStudy('tuberculosis', 'external/tuberculosis/expression.tsv.gz', 'log');
    await server.command(
      'import',
      'orthologues',
      dataPath('packaged/mouse/gene_orthologs.gz'),
      '--genes',
      dataPath('packaged/mouse/gene_info.gz'),
      '--name',
      'mouse',
    );
  });

  test('are refused under human annotations, with the table that would resolve them', async () => {
    await expect(
      server.result('enrichment', { source: { groups: mice() }, annotations: 'human' }, 'id'),
    ).rejects.toThrow(/orthologues.*"mouse"|"mouse".*orthologues/s);
  });

  test('respond as people with flu do, and every lost gene is accounted for', async () => {
    const people = {
      matrix: { dataset: 'flu', samples: [{ attribute: 'Hours', values: ['77'] }] },
      attribute: 'Condition',
      levels: ['asx', 'sx'],
    };
    const { pairs, terms, contrasts } = await server.result(
      'comparison',
      { contrasts: [mice('mouse'), people], annotations: 'human' },
      `pairs { effectCorrelation effects { totalCount } }
       terms(first: 12, filter: { shifted: true }, orderBy: SHIFT) { totalCount nodes { term { name } shift { up } } }
       contrasts { differentialExpression { accounting { rowsRead analysed exclusions { reason count } } } }`,
    );
    const { rowsRead, analysed, exclusions } = report('mouse genes', contrasts[0].differentialExpression.accounting);
    report('tuberculosis and flu', { ...pairs[0], terms });
    expect(exclusions.reduce((total, { count }) => total + count, analysed)).toBe(rowsRead);
    expect(pairs[0].effectCorrelation).toBeCloseTo(0.46, 1);
    // Joining the files by Entrez gene and exact symbol gives 918 one-to-one pairs, and 974 pairs of any kind.
    expect(Math.abs(pairs[0].effects.totalCount - 918)).toBeLessThan(5);
    expect(terms.nodes.filter(({ term, shift }) => shift.up && /immune|defense/.test(term.name))).not.toEqual([]);
  });
});

test('a table of DESeq2 is compared with our own test of the same study', async () => {
  await importCounts();
  const table = join(scratchFolder(), 'deseq2.csv');
  await runR(['test/reference/deseq2.R', dataPath('external/airway'), table]);
  expect(await server.output('import', 'results', table, '--name', 'airway by DESeq2')).toContain('log2FoldChange');
  const printed = await server.output(
    ...['run', 'comparison', '--annotations', 'human', '--results', 'airway by DESeq2', '--json', '--input'],
    JSON.stringify({ contrasts: [{ matrix: { dataset: 'airway' }, attribute: 'dex', adjustFor: ['celltype'] }] }),
  );
  const [pair] = JSON.parse(printed).result.pairs;
  expect(report('DESeq2', pair).effectCorrelation).toBeGreaterThan(0.7);
  expect(pair.geneOverlap.sharedCount).toBeGreaterThan(2 * pair.geneOverlap.expectedCount);
});

test('the halves of a study find each other first, among studies imported from a manifest', async () => {
  const folder = scratchFolder();
  const write = (name, rows) =>
    writeFileSync(join(folder, name), `${rows.map((cells) => cells.join('\t')).join('\n')}\n`);
  const STUDIES = [
    'GSE1145',
    'GSE14924_CD4',
    'GSE24739_G0',
    'GSE1297',
    'GSE16759',
    'GSE19420',
    'GSE22780',
    'GSE38666_stroma',
    'GSE6956C',
  ];
  const manifest = [['name', 'files', 'samples', 'values', 'attribute']];
  for (const study of STUDIES) {
    const sheet = readTable(dataPath(`external/diseases/${study}.samples.tsv`)).toSorted((a, b) =>
      (a.group + a.patient).localeCompare(b.group + b.patient),
    );
    const rows = readText(dataPath(`external/diseases/${study}.expression.tsv.gz`))
      .trimEnd()
      .split('\n')
      .map((line) => line.split('\t'));
    for (const half of [0, 1]) {
      const [name, kept] = [`${study} ${half}`, sheet.filter((_, index) => index % 2 === half)];
      const columns = [0, ...kept.map(({ sample }) => rows[0].indexOf(sample))];
      write(
        `${name}.tsv`,
        rows.map((cells) => columns.map((column) => cells[column])),
      );
      write(`${name}.samples.tsv`, [['sample', 'group'], ...kept.map(({ sample, group }) => [sample, group])]);
      manifest.push([name, `${name}.tsv`, `${name}.samples.tsv`, 'log', 'group']);
    }
  }
  write('manifest.tsv', manifest);
  await server.output('import', 'studies', join(folder, 'manifest.tsv'));
  for (const study of STUDIES.slice(0, 3)) {
    for (const half of [0, 1]) {
      const { similar } = await server.result(
        'differentialExpression',
        { groups: { matrix: { dataset: `${study} ${half}` }, attribute: 'group' } },
        'similar { dataset { name } effectCorrelation standing sharedSampleCount }',
      );
      // Other tests may have stored the whole study, which shares samples with its halves.
      const first = similar.find(({ sharedSampleCount }) => !sharedSampleCount);
      expect(report(`${study} ${half}`, first).dataset.name).toBe(`${study} ${1 - half}`);
    }
  }
});
