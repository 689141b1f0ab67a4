import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { evolveBicluster } from '../../dist/methods/biclustering/evolveBicluster.js';
import { SearchSpace } from '../../dist/methods/biclustering/SearchSpace.js';
import { PUBLISHED_SMOB } from '../../dist/methods/biclustering/smob.js';
import { matrixFromRows } from '../../dist/methods/DenseMatrix.js';
import { Random } from '../../dist/methods/Random.js';
import { measure } from '../measure.js';
import { readRows, seedPath } from '../readInputs.js';

const SEARCHES = 20;

/** Keeps every individual that a search has measured. */
class RecordingSpace extends SearchSpace {
  measured = [];

  admit(candidate) {
    const individual = super.admit(candidate);
    if (individual) this.measured.push({ genes: individual.genes, conditions: individual.conditions });
    return individual;
  }
}

function recordPopulations(matrix, searches) {
  const space = new RecordingSpace(matrix);
  const random = new Random(1);
  for (let search = 0; search < searches; search++) space.take(evolveBicluster(space, PUBLISHED_SMOB, random));
  const populations = [];
  const size = PUBLISHED_SMOB.populationSize;
  while (space.measured.length >= size) populations.push(space.measured.splice(0, size));
  return populations;
}

function compare(ours, theirs) {
  const expected = theirs.flat(2);
  const gap = ours.flat(2).reduce((most, value, index) => Math.max(most, Math.abs(value / expected[index] - 1)), 0);
  if (!(gap < 1e-9)) throw new Error(`The objectives differ by ${gap} of their value.`);
  return `${ours.length} populations of ${ours[0].length}: within ${gap.toExponential(0)}`;
}

export default {
  name: 'SMOB’s objectives',
  async run({ scale, folder }) {
    const { rows } = await readRows(seedPath('flu/expression.tsv.gz'));
    const populations = recordPopulations(
      matrixFromRows(rows.map(({ values }) => values)),
      Math.ceil(scale * SEARCHES),
    );
    const input = join(folder, 'populations.json');
    await writeFile(input, JSON.stringify({ rows: rows.map(({ values }) => [...values]), populations }));

    const ontomics = await measure(new URL('../ontomics/smobObjectives.js', import.meta.url), [input]);
    const other = await measure(new URL('../peers/smobObjectives.py', import.meta.url), [input], { needs: ['numpy'] });
    return [{ peer: other.peer, ontomics, other, must: 5, agreement: compare(ontomics.objectives, other.objectives) }];
  },
};
