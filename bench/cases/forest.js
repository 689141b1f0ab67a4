import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PUBLISHED_FOREST } from '../../dist/methods/forest/ForestSettings.js';
import { measure } from '../measure.js';
import { simulateStudy } from '../simulateStudy.js';

const FULL_SIZE = { samples: 6344, genes: 17_162, classes: 14 };
const TRAINING_SHARE = 0.7;

const script = (name) => new URL(`../peers/${name}`, import.meta.url);

export default {
  name: 'Random forest',

  async run({ scale, folder }) {
    const testSamples = writeStudy(folder, scale);
    const ontomics = await measure(new URL('../ontomics/forest.js', import.meta.url), [folder]);
    const peers = [
      // ranger splits by Gini impurity, so it grows a somewhat different forest.
      {
        must: 8,
        tolerance: 0.02,
        other: await measure(script('forest.R'), [folder], { needs: ['ranger', 'jsonlite'] }),
      },
      { must: null, tolerance: 0.01, other: await measure(script('forest.py'), [folder], { needs: ['scikit-learn'] }) },
    ];
    // A smaller study is noisier, both in its forests and in the measure of their accuracy.
    const noise = scale === 1 ? 0 : 1 / Math.sqrt(testSamples);
    return peers.map(({ must, tolerance, other }) => {
      const agreement = `accuracy ${ontomics.accuracy.toFixed(3)} against ${other.accuracy.toFixed(3)}`;
      if (Math.abs(ontomics.accuracy - other.accuracy) > tolerance + noise) {
        throw new Error(`The forest disagrees with ${other.peer}: ${agreement}.`);
      }
      return { peer: other.peer, ontomics, other, must, agreement };
    });
  },
};

/**
 * Writes study.json and values.f32 (log₂(CPM + 1), gene by gene, the training samples first), and returns the number
 * of test samples. `scale` is the share of the matrix's cells.
 */
function writeStudy(folder, scale) {
  const samples = Math.round(FULL_SIZE.samples * Math.sqrt(scale));
  const genes = Math.round(FULL_SIZE.genes * Math.sqrt(scale));
  const { classes } = FULL_SIZE;
  const { classOf, rows } = simulateStudy({ samples, genes, classes, seed: 1, expressedOnly: true });
  const library = new Float64Array(samples);
  for (const row of rows) row.forEach((count, sample) => (library[sample] += count));
  writeFileSync(join(folder, 'values.f32'), '');
  for (const row of rows) {
    const values = row.map((count, sample) => Math.log2((count / library[sample]) * 1e6 + 1));
    appendFileSync(join(folder, 'values.f32'), new Float32Array(values));
  }
  const training = Math.floor(TRAINING_SHARE * samples);
  const study = { samples, genes, classes, training, classOf: [...classOf], settings: PUBLISHED_FOREST };
  writeFileSync(join(folder, 'study.json'), JSON.stringify(study));
  return samples - training;
}
