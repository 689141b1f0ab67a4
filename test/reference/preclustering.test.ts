import { matrixFromRows } from '../../src/methods/DenseMatrix.js';
import { fitMixture } from '../../src/methods/mixture/fitMixture.js';
import {
  dataPath,
  importOnce,
  importStudy,
  largest,
  readJson,
  readTable,
  referencePath,
  report,
  server,
  sum,
} from '../support/referenceData.js';

const SPELLMAN = { matrix: { dataset: 'cdc15', maxMissing: 0 }, annotations: 'yeast', centerGenes: false };
const MYOBLAST = { matrix: { dataset: 'myoblast' }, annotations: 'human', columns: { interactionWith: 'Hours' } };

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
