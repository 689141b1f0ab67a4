import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { RunningSums } from '../../dist/methods/statistics/RunningSums.js';
import { measure } from '../measure.js';
import { simulateStudy } from '../simulateStudy.js';

const STUDY = { samples: 6344, genes: 25_672, classes: 14, seed: 1, expressedOnly: true };

/** One gene after another as the bytes of doubles. Libraries are as large as if the study had all its genes. */
function* logCpm(rows, scale) {
  const sums = new RunningSums(STUDY.samples);
  for (const counts of rows) sums.add(counts);
  const perMillion = sums.totals().map((total) => (1e6 * scale) / total);
  for (const counts of rows) {
    yield new Uint8Array(counts.map((count, sample) => Math.log2(count * perMillion[sample] + 1)).buffer);
  }
}

function compare(ours, theirs) {
  const gapIn = (key) =>
    theirs[key].reduce(
      (gap, value, gene) => Math.max(gap, Math.abs(ours[key][gene] - value) / (1 + Math.abs(value))),
      0,
    );
  const [statistic, log10P] = [gapIn('statistic'), gapIn('log10P')];
  const agreement = `H within ${statistic.toExponential(0)}, log10 p within ${log10P.toExponential(0)}`;
  if (!(Math.max(statistic, log10P) < 1e-9)) throw new Error(`The answers differ: ${agreement}.`);
  return agreement;
}

export default {
  name: 'Kruskal–Wallis',
  async run({ scale, folder }) {
    const genes = Math.ceil(scale * STUDY.genes);
    const { classOf, rows } = simulateStudy({ ...STUDY, genes });
    const files = [join(folder, 'study.json'), join(folder, 'values.f64')];
    await writeFile(files[0], JSON.stringify({ genes, groups: STUDY.classes, groupOf: [...classOf] }));
    await writeFile(files[1], logCpm(rows, scale));

    const ontomics = await measure(new URL('../ontomics/kruskalWallis.js', import.meta.url), files);
    const other = await measure(new URL('../peers/kruskalWallis.R', import.meta.url), files, {
      needs: ['matrixStats', 'jsonlite'],
    });
    return [{ peer: other.peer, ontomics, other, must: 6, agreement: compare(ontomics, other) }];
  },
};
