// Ontomics's forest on the study in the given folder. Binning is timed with it; reading the rows is not.
import { openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { mostProbableClasses } from '../../dist/methods/classification/mostProbableClasses.js';
import { allocateBins } from '../../dist/methods/forest/BinnedGenes.js';
import { createBinner } from '../../dist/methods/forest/createBinner.js';
import { growTrees } from '../../dist/methods/forest/growTrees.js';
import { predictProbabilities } from '../../dist/methods/forest/predictProbabilities.js';

const [folder] = process.argv.slice(2);
const { samples, genes, classes, training, classOf, settings } = JSON.parse(readFileSync(join(folder, 'study.json')));
const range = (length) => [...Array(length).keys()];
const data = { genes: range(genes), samples: range(training), classOf, classCount: classes };

let seconds = 0;
function timed(work) {
  const start = performance.now();
  const result = work();
  seconds += (performance.now() - start) / 1000;
  return result;
}

const bins = timed(() => allocateBins(genes, samples));
const binGene = timed(() => createBinner(bins, data.samples));
const file = openSync(join(folder, 'values.f32'));
const stored = new Float32Array(samples);
const values = new Float64Array(samples);
for (const gene of data.genes) {
  readSync(file, stored);
  values.set(stored);
  timed(() => binGene(gene, values));
}
const trees = timed(() => growTrees(bins, data, { settings, seed: 1, from: 0, to: settings.trees }));

const test = range(samples).slice(training);
const predicted = mostProbableClasses(predictProbabilities({ trees, classCount: classes }, bins, test));
const accuracy = test.filter((sample, row) => predicted[row] === classOf[sample]).length / test.length;
console.log(JSON.stringify({ seconds, accuracy }));
