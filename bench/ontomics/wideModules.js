import { openSync, readSync } from 'node:fs';
import { Threads } from '../../dist/base/Threads.js';
import { createMatrix } from '../../dist/methods/DenseMatrix.js';
import { isSignificant } from '../../dist/methods/patternSearch/boundSignificance.js';
import { findBiclusters } from '../../dist/methods/patternSearch/findBiclusters.js';
import { timed } from './timed.js';

const [path, rows, columns] = process.argv.slice(2);
const matrix = createMatrix(Number(rows), Number(columns));
readSync(openSync(path), matrix.values);

// The default count: neither side is told how many modules there are.
const options = { count: 100, seed: 1, inverted: true, threads: new Threads(1) };
const { seconds, result } = await timed(() => findBiclusters(matrix, options));

const modules = result.filter(({ log10P }) => isSignificant(log10P));
console.log(JSON.stringify({ seconds, modules: modules.map(({ genes, conditions }) => ({ genes, conditions })) }));
