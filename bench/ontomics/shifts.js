import { readFileSync } from 'node:fs';
import { shiftsOf, withTypedArrays } from '../shiftInputs.js';
import { timed } from './timed.js';

const study = withTypedArrays(JSON.parse(readFileSync(process.argv[2], 'utf8')));
const { seconds, result } = await timed(() => shiftsOf(study).shifts);
console.log(
  JSON.stringify({
    seconds,
    own: result.map(({ selfContainedZ }) => selfContainedZ),
    competitive: result.map(({ competitiveZ }) => competitiveZ),
  }),
);
