import fc from 'fast-check';
import { Coverage } from '../../../src/methods/biclustering/Coverage.js';
import { rankPopulation } from '../../../src/methods/biclustering/rankPopulation.js';
import { createMatrix } from '../../../src/methods/DenseMatrix.js';

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const costsOf = ({ measures }) => [measures.msa, measures.msr, -measures.volume, -measures.geneVariance];

function dominates(first, second) {
  const leads = costsOf(first).map((cost, objective) => costsOf(second)[objective] - cost);
  return leads.every((lead) => lead >= 0) && leads.some((lead) => lead > 0);
}

/** The slow twin, straight from the definition. */
function fitnessOf(individual, population) {
  const others = population.filter((other) => other !== individual);
  const spans = [0, 1, 2, 3].map((objective) => {
    const costs = population.map((member) => costsOf(member)[objective]);
    return Math.max(...costs) - Math.min(...costs) || 1;
  });
  const distanceTo = (other) =>
    Math.hypot(...spans.map((span, at) => (costsOf(individual)[at] - costsOf(other)[at]) / span));
  const shareHolding = (gene, condition) =>
    mean(others.map(({ genes, conditions }) => Number(genes.includes(gene) && conditions.includes(condition))));
  return (
    1 / (1 + others.filter((other) => dominates(individual, other)).length) +
    0.1 / (1 + Math.min(...others.map(distanceTo))) +
    0.1 *
      mean(
        individual.genes.flatMap((gene) => individual.conditions.map((condition) => shareHolding(gene, condition))),
      ) +
    individual.overlap
  );
}

describe('rankPopulation', () => {
  it('agrees with the definition of fitness and dominance', () => {
    const anySide = fc.subarray([0, 1, 2, 3, 4, 5], { minLength: 1 });
    const anyIndividual = fc.record({
      genes: anySide,
      conditions: anySide,
      overlap: fc.nat(2),
      measures: fc.record({ msa: fc.nat(2), msr: fc.nat(2), volume: fc.nat(2), geneVariance: fc.nat(20) }),
    });
    const crowd = new Coverage(createMatrix(6, 6));
    fc.assert(
      fc.property(fc.array(anyIndividual, { minLength: 2 }), (population) => {
        const { fitness, isDominated } = rankPopulation(population, crowd);
        expect([...fitness]).toEqual(population.map((one) => expect.closeTo(fitnessOf(one, population), 12)));
        expect([...isDominated]).toEqual(population.map((one) => +population.some((other) => dominates(other, one))));
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});
