import { readGeneList } from '../../src/formats/readGeneList.js';
import { readScores } from '../../src/formats/readScores.js';
import { fileOf, refusal } from './files.js';

const TABLES = [
  [
    'DESeq2',
    '"","baseMean","log2FoldChange","stat","pvalue","padj"\n"TP53",9,1.5,4,1e-05,0.002\n"MYC",3,-0.25,1,0.75,NA\n',
  ],
  [
    'limma',
    'logFC\tAveExpr\tt\tP.Value\tadj.P.Val\tB\nTP53\t1.5\t9\t4\t1e-05\t0.002\t3\nMYC\t-0.25\t3\t1\t0.75\tNA\t-5\n',
  ],
  ['a spreadsheet', 'Day 3;;;\nlogFC;Symbol;PValue;FDR\n1,5;TP53;1E-05;0,002\n-0,25;MYC;0,75;\n'],
  ['Seurat', ',p_val,avg_log2FC,pct.1,p_val_adj\nTP53,1e-05,1.5,0.5,0.002\nMYC,0.75,-0.25,0.5,NA\n'],
];

test.each(TABLES)('reads the results of %s', async (_, text) => {
  expect((await readScores(fileOf(text))).scores).toMatchObject([
    { gene: 'TP53', p: 1e-5, adjusted: 0.002, effect: 1.5 },
    { gene: 'MYC', p: 0.75, adjusted: null, effect: -0.25 },
  ]);
});

test('reads what the matched test needs, a mean in the thousands too', async () => {
  const text = 'gene\tbaseMean\tlfcSE\tpvalue\nTP53\t1,520.5\t0.25\t0.01\nMYC\t3\tNA\t0.5\n';
  expect((await readScores(fileOf(text))).scores).toMatchObject([
    { mean: 1520.5, standardError: 0.25 },
    { mean: 3, standardError: null },
  ]);
});

test.each(TABLES)('those of %s are a universe, and a selection only once they are filtered', async (_, text) => {
  expect((await readGeneList(fileOf(text))).genes).toEqual(['TP53', 'MYC']);
  expect((await refusal(readGeneList(fileOf(text), { isSelection: true }))).message).toContain('--scores');
  const significant = text.replace(/0([.,])75/, '0$101');
  expect((await readGeneList(fileOf(significant), { isSelection: true })).genes).toEqual(['TP53', 'MYC']);
});

test.each([
  ['gene,padj\nTP53,0.1\n', 'no column of unadjusted p-values'],
  ['gene,p,pvalue\nTP53,0.1,0.2\n', 'Both "p", "pvalue" could be meant'],
  ['gene,pvalue\nTP53,0.1\nMYC,<0.001\n', 'line 3, column 2: "<0.001" is not a number'],
])('refuses %j', async (text, message) => {
  expect((await refusal(readScores(fileOf(text)))).message).toContain(message);
});
