import { openSync, readFileSync, readSync } from 'node:fs';
import { createMatrix, rowOf } from '../../dist/methods/DenseMatrix.js';
import { createKruskalWallis } from '../../dist/methods/statistics/kruskalWallis.js';
import { timed } from './timed.js';

const BLOCK_GENES = 100;

const { genes, groups, groupOf } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const file = openSync(process.argv[3]);
const block = createMatrix(BLOCK_GENES, groupOf.length);
const kruskalWallis = createKruskalWallis(groupOf, groups);

const answer = { seconds: 0, statistic: [], log10P: [] };
for (let first = 0; first < genes; first += BLOCK_GENES) {
  readSync(file, block.values);
  const { seconds } = await timed(() => {
    for (let row = 0; row < Math.min(BLOCK_GENES, genes - first); row++) {
      const { statistic, log10P } = kruskalWallis(rowOf(block, row));
      answer.statistic.push(statistic);
      answer.log10P.push(log10P);
    }
  });
  answer.seconds += seconds;
}
console.log(JSON.stringify(answer));
