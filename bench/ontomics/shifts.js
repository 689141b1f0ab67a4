import { readFileSync } from 'node:fs';
import { shiftsOf, withTypedArrays } from '../shiftInputs.js';
import { timed } from './timed.js';

const study = withTypedArrays(JSON.parse(readFileSync(process.argv[2], 'utf8')));
const runs = [];
for (let turn = 0; turn < 4; turn++) runs.push(await timed(() => shiftsOf(study).shifts));
const [{ seconds, result }] = runs;
const [own, competitive] = ['selfContainedZ', 'competitiveZ'].map((score) => result.map((shift) => shift[score]));
console.log(JSON.stringify({ seconds, warmSeconds: runs.at(-1).seconds, own, competitive }));
