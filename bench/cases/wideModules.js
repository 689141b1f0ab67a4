import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sum } from '../../dist/base/collections.js';
import { measure } from '../measure.js';
import { plantModules } from '../plantModules.js';

const STUDY = { rows: 2000, columns: 2400, seed: 1 };
const LEAST_SCORE = 0.85;

function countShared(first, second) {
  const members = new Set(second);
  return first.filter((item) => members.has(item)).length;
}

/** The mean, over the planted modules, of the best Jaccard index with a found one, over these sides of the matrix. */
function recovery(found, truth, sides) {
  const product = (countOf) => sides.reduce((total, side) => total * countOf(side), 1);
  const size = (module) => product((side) => module[side].length);
  const jaccard = (first, second) => {
    const shared = product((side) => countShared(first[side], second[side]));
    return shared / (size(first) + size(second) - shared);
  };
  return sum(truth.map((planted) => Math.max(0, ...found.map((own) => jaccard(own, planted))))) / truth.length;
}

export default {
  name: 'Wide, noisy modules',
  async run({ scale, folder }) {
    const rows = Math.max(500, Math.ceil(scale * STUDY.rows));
    const { matrix, truth } = plantModules({ ...STUDY, rows });
    const path = join(folder, 'values.f64');
    await writeFile(path, matrix.values);
    const shape = [path, rows, STUDY.columns];

    const ontomics = await measure(new URL('../ontomics/wideModules.js', import.meta.url), shape);
    const other = await measure(new URL('../peers/wgcna.R', import.meta.url), shape, { needs: ['WGCNA', 'jsonlite'] });
    // WGCNA chooses no samples.
    const everySample = [...Array(STUDY.columns).keys()];
    const theirs = other.modules.map((genes) => ({ genes, conditions: everySample }));
    const scores = (sides) => [ontomics.modules, theirs].map((found) => recovery(found, truth, sides));
    const [cells, genes] = [scores(['genes', 'conditions']), scores(['genes'])];
    const inWords = ([ours, peers]) => `${ours.toFixed(3)} against ${peers.toFixed(3)}`;
    const agreement = `Jaccard with the planted cells ${inWords(cells)}; with the genes ${inWords(genes)}`;
    if (cells[0] < LEAST_SCORE) throw new Error(`The modules were not recovered: ${agreement}.`);
    return [{ peer: other.peer, ontomics, other, agreement }];
  },
};
