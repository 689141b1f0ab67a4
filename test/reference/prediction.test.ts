import { scratchFile } from '../support/commands.js';
import { dataPath, importLeukaemias, importOnce, readText, report, server } from '../support/referenceData.js';

const GOLUB_ALL = { dataset: 'golub', samples: [{ attribute: 'ALL.AML', values: ['ALL'] }] };
const LINEAGE = { matrix: { dataset: 'leukaemia' }, attribute: 'lineage' };

/** The true classes are the immunophenotypes in each study's sample sheet. */
const GOLUB = { matrix: GOLUB_ALL, attribute: 'T.B.cell', levels: ['B-cell', 'T-cell'], sizes: [38, 9] };
const CHIARETTI = { ...LINEAGE, levels: ['B', 'T'], sizes: [95, 33] };
const DIRECTIONS = [
  ['Chiaretti’s to Golub’s', CHIARETTI, GOLUB],
  ['Golub’s to Chiaretti’s', GOLUB, CHIARETTI],
];
const PREDICTIONS = 'predictedCounts predictions(first: 200) { nodes { sample { name } actual probabilities } }';

function carried({ matrix, attribute, levels }, to, seed = 1) {
  return {
    forest: { trainedOn: { groups: { matrix, attribute }, annotations: 'human', training: { seed, repeats: 1 } } },
    ...to.matrix,
    attribute: to.attribute,
    classes: to.levels.map((level, index) => ({ level, class: levels[index] })),
  };
}

beforeAll(importLeukaemias);

describe.each(DIRECTIONS)('a forest from %s leukaemias', (name, from, to) => {
  test.each([1, 2, 3])('tells T from B, with seed %i', async (seed) => {
    const fields = 'notes coverage { sharedGenes usedGenes } performance { sampleCount balancedAccuracy confusion }';
    const { performance, notes } = report(name, await server.result('prediction', carried(from, to, seed), fields));
    expect([performance.sampleCount, notes]).toEqual([to.sizes[0] + to.sizes[1], []]);
    expect(performance.balancedAccuracy).toBeGreaterThanOrEqual(0.92);
  });

  test.each([0, 1])('says the same of class %i by itself, which stays one class', async (label) => {
    const together = await server.result('prediction', carried(from, to), PREDICTIONS);
    const samples = [{ attribute: to.attribute, values: [to.levels[label]] }];
    const { predictions, predictedCounts } = await server.result(
      'prediction',
      { ...carried(from, to), samples },
      PREDICTIONS,
    );
    expect(predictions.nodes).toEqual(together.predictions.nodes.filter(({ actual }) => actual === from.levels[label]));
    expect(report(`${name}, only ${to.levels[label]}`, predictedCounts)[label] / to.sizes[label]).toBeGreaterThan(0.9);
  });
});

test('a sample that is imported alone gets the prediction that it gets with others', async () => {
  const { forest } = carried(CHIARETTI, GOLUB);
  const { predictions } = await server.result('prediction', carried(CHIARETTI, GOLUB), PREDICTIONS);
  // The closest vote is the first that any influence of other samples would change.
  const doubt = ({ probabilities }) => Math.abs(probabilities[0] - 0.5);
  const [closest] = predictions.nodes.toSorted((first, second) => doubt(first) - doubt(second));
  const lines = readText(dataPath('external/golub/expression.tsv.gz'))
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  const column = lines[0].indexOf(closest.sample.name);
  const file = scratchFile('patient.tsv', lines.map((cells) => `${cells[0]}\t${cells[column]}\n`).join(''));
  await importOnce('one patient', file, 'linear', '--probes', dataPath('external/golub/hu6800.tsv.gz'));
  const alone = await server.result('prediction', { forest, dataset: 'one patient' }, PREDICTIONS);
  expect(alone.predictions.nodes).toEqual([{ ...closest, actual: null }]);
});

test('a forest on one array’s values is refused on the other’s', async () => {
  const { id } = await server.result('classification', { groups: LINEAGE, annotations: 'human' }, 'id');
  await expect(server.result('prediction', { forest: { stored: id }, ...GOLUB_ALL }, 'distance')).rejects.toThrow(
    'To cross platforms',
  );
});
