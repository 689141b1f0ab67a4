// A whole classification, with its normalisation, importance and storing, against a forest alone on loaded data.
import { join } from 'node:path';
import { Lab, measured } from '../Lab.js';
import { measure } from '../measure.js';
import { writeStudy } from '../writeStudy.js';

const SIZE = { samples: 3200, genes: 6000, classes: 6, expressedOnly: true };
const QUERY = `query ($tested: [String!], $seed: Int) {
  classification(wait: 60, input: { groups: { matrix: { dataset: "study" }, attribute: "class" }, training: { testSamples: $tested, seed: $seed } }) {
    result { accuracy }
  }
}`;

export default {
  name: 'Classification, 3,200 × 6,000',
  async run({ scale, folder }) {
    const { table, sheet, samples } = await writeStudy(folder, scale, SIZE);
    const tested = Array.from({ length: samples }, (_, sample) => `s${sample}`).filter((_, sample) => sample % 10 < 3);
    const [first, next] = await Lab.use(join(folder, 'store'), {}, async (lab) => {
      await lab.command('import', 'dataset', table, '--samples', sheet, '--name', 'study', '--values', 'counts');
      const ask = (seed) => measured(() => lab.query(QUERY, { tested, seed }));
      return [await ask(1), await ask(2)];
    });
    const accuracy = first.answer.result.accuracy;
    const other = await measure(
      new URL('../peers/lightgbmForest.py', import.meta.url),
      [table, sheet, JSON.stringify(tested), accuracy],
      { needs: ['lightgbm', 'pandas'], threads: 2 },
    );
    const agreement = `accuracy ${accuracy.toFixed(3)} against ${other.accuracy.toFixed(3)}; another seed took ${next.seconds.toPrecision(2)} s`;
    return [{ peer: other.peer, ontomics: first, other, must: 3, agreement }];
  },
};
