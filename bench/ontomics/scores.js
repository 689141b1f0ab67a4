import { readFileSync } from 'node:fs';
import { centreRanks, scoreSet } from '../../dist/methods/shifts/scoreSets.js';
import { timed } from './timed.js';

const { genes, samples, sets } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const matrix = { rows: genes, columns: samples, values: new Float64Array(readFileSync(process.argv[3]).buffer) };
const { seconds, result } = await timed(() => {
  centreRanks(matrix);
  return sets.map((members) => scoreSet(matrix, { genes: members }));
});
console.log(
  JSON.stringify({ seconds, scores: result.filter((_, set) => set % 50 === 0).map((scores) => [...scores]) }),
);
