import { rowOf } from '../../src/methods/DenseMatrix.js';
import { Random } from '../../src/methods/Random.js';
import { dataPath, importStudy, mean, readTable, report, server } from '../support/referenceData.js';
import { simulateCounts } from '../support/simulateCounts.js';
import { importTable, range } from '../support/smallWorld.js';

beforeAll(() => importStudy('flu', 'packaged/flu/expression.tsv.gz', 'log'));

test('flu with its condition shuffled between subjects gives no gene, and chance accuracy', async () => {
  const sheet = readTable(dataPath('packaged/flu/samples.tsv'));
  const conditionOf = new Map(sheet.map(({ Subject, Condition }) => [Subject, Condition]));
  const tries = await Promise.all(
    range(10).map(async (seed) => {
      const [subjects, shuffled] = [[...conditionOf.keys()], new Random(seed).shuffle([...conditionOf.values()])];
      const attribute = `shuffled${seed}`;
      await server.setAttribute(
        'flu',
        attribute,
        Object.fromEntries(sheet.map(({ sample, Subject }) => [sample, shuffled[subjects.indexOf(Subject)]])),
      );
      const subject = 'attribute(name: "Subject")';
      return server.result(
        'geneSelection',
        { groups: { matrix: { dataset: 'flu' }, attribute }, annotations: 'human' },
        `enrichment { selectedCount } subsets { classification { accuracy } }
         evaluation { splits { trainingSamples { ${subject} } testSamples { ${subject} } } }`,
      );
    }),
  );
  for (const { trainingSamples, testSamples } of tries.flatMap(({ evaluation }) => evaluation.splits)) {
    const tested = new Set(testSamples.map(({ attribute }) => attribute));
    expect(trainingSamples.filter(({ attribute }) => tested.has(attribute))).toEqual([]);
  }
  const { empty, accuracy } = report('flu, shuffled', {
    empty: tries.filter(({ enrichment }) => enrichment.selectedCount === 0).length,
    accuracy: mean(tries.map(({ subsets }) => subsets.at(-1).classification.accuracy)),
  });
  expect(empty).toBeGreaterThanOrEqual(9);
  expect(Math.abs(accuracy - 0.5)).toBeLessThan(0.12);
});

async function falseDiscoveryRate(perGroup) {
  const rates = [];
  for (const seed of range(10, 1)) {
    const { counts, groupOf, batchOf, log2FoldChanges } = simulateCounts({ geneCount: 5000, perGroup, seed });
    const dataset = `simulated ${perGroup} ${seed}`;
    await importTable(server, dataset, {
      kind: 'COUNTS',
      labels: range(counts.rows).map((gene) => `g${gene}`),
      samples: groupOf.map((group, sample) => ({ name: `s${sample}`, group, batch: batchOf[sample] })),
      values: range(counts.rows).map((gene) => [...rowOf(counts, gene)]),
    });
    const input = { groups: { matrix: { dataset }, attribute: 'group', adjustFor: ['batch'] } };
    const found = await server.nodes('differentialExpression', input, 'tests', 'row { labels }', {
      args: 'filter: { maxAdjusted: 0.05 }',
    });
    expect(found.length).toBeGreaterThan(250);
    rates.push(found.filter(({ row }) => log2FoldChanges[row.labels[0].slice(1)] === 0).length / found.length);
  }
  return report(`FDR at ${perGroup} a group`, mean(rates));
}

test.each([3, 5, 20])(
  'simulated counts at %i a group average a false discovery rate of at most 0.06',
  async (perGroup) => {
    expect(await falseDiscoveryRate(perGroup)).toBeLessThanOrEqual(0.06);
  },
);
