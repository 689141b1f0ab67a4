import { matrixFromRows } from '../../src/methods/DenseMatrix.js';
import { fitMixture } from '../../src/methods/mixture/fitMixture.js';
import { Random } from '../../src/methods/Random.js';
import { scratchFile } from '../support/commands.js';
import {
  dataPath,
  importOnce,
  importStudy,
  largest,
  mean,
  readJson,
  readTable,
  readText,
  referencePath,
  report,
  server,
  sum,
} from '../support/referenceData.js';
import { range } from '../support/smallWorld.js';

const SPELLMAN = { matrix: { dataset: 'cdc15', maxMissing: 0 }, annotations: 'yeast', centerGenes: false };
const MYOBLAST = {
  matrix: { dataset: 'myoblast' },
  annotations: 'human',
  columns: { interactionWith: 'Hours' },
  chanceRounds: 0,
};

beforeAll(async () => {
  await importOnce('cdc15', dataPath('packaged/spellman/cdc15.tsv'), 'log');
  await importStudy('myoblast', 'packaged/myoblast/fpkm.tsv.gz', 'linear');
});

// The API chooses its own starts, so this one check calls the method itself.
test('EM from a given start reaches mclust’s log-likelihood in all 14 models', () => {
  const { x, start, fits } = readJson(referencePath('mixture-em.json'));
  const shortfalls = fits.map(({ model, logLikelihood, parameters }) => {
    const fit = fitMixture(
      matrixFromRows(x),
      start.map((component) => component - 1),
      { model },
    );
    expect(fit.parameters).toBe(parameters);
    return (logLikelihood - fit.logLikelihood) / Math.abs(logLikelihood);
  });
  expect(new Set(fits.map(({ model }) => model)).size).toBe(14);
  expect(report('EM, worst relative shortfall', largest(shortfalls))).toBeLessThan(1e-4);
});

test.each([
  ['spellman-cdc15', SPELLMAN, 587, [0.41587, 0.27093]],
  ['myoblast', MYOBLAST, 12580, [0.69278, 0.20109]],
])('%s has mclust’s classes, ICCs and PCA, and a BIC as good', async (name, input, genes, explained) => {
  const expected = readTable(referencePath(`preclustering-${name}.tsv`));
  const classes = await server.nodes('preclustering', input, 'classes', 'term { accession } geneCount icc bic');
  expect(classes.map(({ term, geneCount }) => [term.accession, geneCount])).toEqual(
    expected.map((row) => [row.term, Number(row.genes)]),
  );
  const { unsplit, accounting } = await server.result(
    'preclustering',
    input,
    'unsplit { explainedVariance } accounting { analysed }',
  );
  expect(accounting.analysed).toBe(genes);
  expect(unsplit.explainedVariance.slice(0, 2)).toEqual(explained.map((share) => expect.closeTo(share, 5)));
  const { iccError, closeShare, bicSum, mclustSum } = report(name, {
    iccError: largest(classes.map(({ icc }, index) => Math.abs(icc - expected[index].icc))),
    closeShare:
      classes.filter(({ bic }, index) => bic !== null && bic >= expected[index].bic - 2).length / classes.length,
    bicSum: sum(classes.map(({ bic }) => bic)),
    mclustSum: sum(expected.map(({ bic }) => Number(bic))),
  });
  expect(iccError).toBeLessThan(1e-8);
  expect(closeShare).toBeGreaterThanOrEqual(0.9);
  expect(bicSum).toBeGreaterThan(mclustSum);
});

test('the cell wall class splits into subclasses that each have a higher ICC', async () => {
  const [{ icc, subclasses }] = await server.nodes('preclustering', SPELLMAN, 'classes', 'icc subclasses { icc }', {
    args: 'filter: { terms: ["GO:0007047"] }',
  });
  report('GO:0007047', { icc, subclasses });
  expect(subclasses.length).toBeGreaterThan(1);
  for (const subclass of subclasses) expect(subclass.icc).toBeGreaterThan(icc);
});

test.each([
  ['as in the paper', SPELLMAN],
  ['by default', { matrix: { dataset: 'cdc15' }, annotations: 'yeast' }],
])('the findings on cdc15, %s, name processes of the cell cycle and when they peak', async (name, input) => {
  const { findings } = report(`cdc15 ${name}`, await server.result('preclustering', input, 'findings'));
  const table = readTable(dataPath('packaged/spellman/cdc15.tsv'));
  const minutesIn = (text) => [...text.matchAll(/cdc15_(\d+)/g)].map(([, minutes]) => Number(minutes));
  // A textbook gene of each process: the histone HTB1, and MSH2 of mismatch repair at the replication fork.
  for (const [process, orf] of [
    [/nucleosome assembly/, 'YDR224C'],
    [/mismatch repair|"DNA replication"/, 'YOL090W'],
  ]) {
    const row = Object.entries(table.find((gene) => gene.orf === orf))
      .slice(1)
      .filter(([, value]) => value !== 'NA');
    const peakWithin = (from, to) => {
      const cycle = row.filter(([column]) => minutesIn(column)[0] >= from && minutesIn(column)[0] < to);
      return minutesIn(cycle.sort((first, second) => second[1] - first[1])[0][0])[0];
    };
    const stated = minutesIn(findings.find((sentence) => process.test(sentence)).split('lowest')[0]);
    // The culture divides about every 110 minutes, and its early samples are 20 minutes apart.
    expect(stated).toHaveLength(2);
    expect(Math.abs(stated[0] - peakWithin(0, 110))).toBeLessThanOrEqual(20);
    expect(Math.abs(stated[1] - peakWithin(110, 220))).toBeLessThanOrEqual(20);
  }
});

test('with annotations shuffled among genes, about 5% of subclasses or fewer have p below 0.05', async () => {
  const [header, ...lines] = readText(dataPath('packaged/spellman/cdc15.tsv')).trimEnd().split('\n');
  const distinct = [];
  const shares = await Promise.all(
    range(4).map(async (seed) => {
      const labels = new Random(seed).shuffle(lines.map((line) => line.split('\t')[0]));
      const shuffled = [header, ...lines.map((line, row) => line.replace(/^[^\t]*/, labels[row]))].join('\n');
      await importOnce(`cdc15 ${seed}`, scratchFile('shuffled.tsv', shuffled), 'log');
      const input = { ...SPELLMAN, matrix: { ...SPELLMAN.matrix, dataset: `cdc15 ${seed}` } };
      distinct[seed] = (await server.result('preclustering', input, 'counts { distinct }')).counts.distinct;
      return mean(
        (await server.nodes('preclustering', input, 'subclasses', 'chance { p }')).map(({ chance }) =>
          Number(chance.p < 0.05),
        ),
      );
    }),
  );
  const { counts } = await server.result('preclustering', SPELLMAN, 'counts { subclasses beyondChance }');
  // Two standard errors of a share among some 700 subclasses.
  expect(report('chance level', { shuffled: mean(shares), ...counts }).shuffled).toBeLessThan(
    0.05 + 2 * Math.sqrt((0.05 * 0.95) / 700),
  );
  // At a false discovery rate of 5%, two of four shuffles have a finding once in 70 times.
  expect(report('distinct subclasses in each shuffle', distinct).filter(Boolean).length).toBeLessThanOrEqual(1);
  expect(counts.beyondChance).toBeGreaterThan(20);
});
