import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { correlation } from '../../dist/methods/comparison/correlation.js';
import { measure } from '../measure.js';
import { readDisease, readHumanGenes } from '../shiftInputs.js';

/** `camera` moderates the genes of one universe at a time, so its scores differ slightly. */
function compare(ours, theirs) {
  const gap = Math.max(...theirs.own.map((z, term) => Math.abs(z - ours.own[term])));
  const r = correlation(ours.competitive, theirs.competitive);
  const agreement = `${theirs.own.length} terms: fry's z within ${gap.toExponential(0)}, camera's r = ${r.toFixed(4)}`;
  if (!(gap < 1e-6 && r > 0.999)) throw new Error(`The answers differ: ${agreement}.`);
  return agreement;
}

export default {
  name: 'Shifts of all human terms',
  async run({ folder }) {
    const input = join(folder, 'study.json');
    await writeFile(input, JSON.stringify(await readDisease('GSE1145', await readHumanGenes())));
    const ontomics = await measure(new URL('../ontomics/shifts.js', import.meta.url), [input]);
    const other = await measure(new URL('../peers/shifts.R', import.meta.url), [input], {
      needs: ['limma', 'jsonlite'],
    });
    return [
      { peer: other.peer, ontomics, other, must: 20, agreement: compare(ontomics, other) },
      {
        peer: 'The same, on our fourth run in one process',
        ontomics: { ...ontomics, seconds: ontomics.warmSeconds },
        other,
        agreement: '',
      },
    ];
  },
};
