import { Threads } from '../../dist/base/Threads.js';
import { PUBLISHED_SMOB, smob } from '../../dist/methods/biclustering/smob.js';
import { matrixFromRows } from '../../dist/methods/DenseMatrix.js';
import { findBiclusters } from '../../dist/methods/patternSearch/findBiclusters.js';
import { readRows } from '../readInputs.js';
import { timed } from './timed.js';

const [path, method] = process.argv.slice(2);
const matrix = matrixFromRows((await readRows(path)).rows.map((row) => row.values));
const searches = {
  default: () => findBiclusters(matrix, { count: 100, seed: 1, inverted: true, threads: new Threads(1) }),
  smob: () => smob(matrix, { ...PUBLISHED_SMOB, seed: 1 }),
};

const { seconds, result } = await timed(searches[method]);

console.log(JSON.stringify({ seconds, geneSets: result.map(({ genes }) => genes) }));
