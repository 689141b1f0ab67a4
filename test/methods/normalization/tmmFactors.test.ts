import fc from 'fast-check';
import { tmmFactors } from '../../../src/methods/normalization/tmmFactors.js';
import { Random } from '../../../src/methods/Random.js';
import { expectRelative, range, readCases, sum } from '../statistics/expectations.js';

const cases = readCases('normalization/edgeR.json');

async function factorsOf(samples, training = range(samples.length)) {
  return [...(await tmmFactors(samples, training))];
}

function plainTrimmedMean(sample, reference) {
  const [size, referenceSize] = [sum(sample), sum(reference)];
  const genes = range(sample.length)
    .filter((gene) => sample[gene] > 0 && reference[gene] > 0)
    .map((gene) => [sample[gene] / size, reference[gene] / referenceSize])
    .map(([own, other]) => ({
      m: Math.log2(own / other),
      a: Math.log2(own) + Math.log2(other),
      variance: (1 - own) / (own * size) + (1 - other) / (other * referenceSize),
    }));
  const survives = (gene, key, share) => {
    const below = genes.filter((other) => other[key] < gene[key]).length;
    const rank = below + (genes.filter((other) => other[key] === gene[key]).length + 1) / 2;
    const cut = Math.floor(genes.length * share);
    return rank >= cut + 1 && rank <= genes.length - cut;
  };
  const kept = genes.filter((gene) => survives(gene, 'm', 0.3) && survives(gene, 'a', 0.05));
  return sum(kept.map(({ m, variance }) => m / variance)) / sum(kept.map(({ variance }) => 1 / variance)) || 0;
}

describe.each(cases)('$name', ({ samples, factors }) => {
  test('agrees with edgeR', async () => {
    (await factorsOf(samples)).forEach((factor, sample) => expectRelative(factor, factors[sample], 1e-12));
  });

  test('does not depend on the order of the genes', async () => {
    const order = new Random(1).shuffle(range(samples[0].length));
    expect(await factorsOf(samples.map((counts) => order.map((gene) => counts[gene])))).toEqual(
      await factorsOf(samples),
    );
  });
});

test('agrees with trimming by explicit ranks on heavily tied counts', async () => {
  const counts = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 45, maxLength: 45 });
  const property = fc.asyncProperty(counts, counts, async (reference, sample) => {
    // Of three samples, a repeated one is the nearest to the mean and so the reference.
    const factors = await factorsOf([reference, reference, sample]);
    expect(Math.log2(factors[2] / factors[0])).toBeCloseTo(plainTrimmedMean(sample, reference), 12);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a sample without counts gets 1 and changes no other', async () => {
  const { samples } = cases[0];
  expect(await factorsOf([samples[0].map(() => 0), ...samples])).toEqual([1, ...(await factorsOf(samples))]);
  expect(
    await factorsOf([
      [0, 0],
      [3, 4],
    ]),
  ).toEqual([1, 1]);
  expect(await factorsOf([[3, 4]])).toEqual([1]);
});

test('a missing count is taken as 0', async () => {
  const [first, ...rest] = cases[0].samples;
  expect(await factorsOf([first.with(5, NaN), ...rest])).toEqual(await factorsOf([first.with(5, 0), ...rest]));
});

test('held-out samples change no training factor, and are put on the same scale', async () => {
  const { samples, factors } = cases[0];
  const all = [samples[0].toReversed(), samples[2], ...samples];
  const result = await factorsOf(all, [2, 3, 4, 5, 6]);
  [factors[2], ...factors].forEach((factor, index) => expectRelative(result[index + 1], factor, 1e-12));
});
