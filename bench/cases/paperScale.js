// The import and the gene selection of a study as large as the paper's, through the command line and on all cores.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Lab, measured, releaseCheckout } from '../Lab.js';
import { measure } from '../measure.js';
import { importGo, RUNS } from '../wholeRuns.js';
import { writeStudy } from '../writeStudy.js';

export default {
  name: '6,344 × 60,660',
  async run({ scale, folder }) {
    const checkout = releaseCheckout();
    const { table, sheet } = await writeStudy(folder, scale);
    const store = join(folder, 'store');
    const time = (options) =>
      Lab.use(store, options, async (lab) => {
        await importGo(lab);
        const load = ['import', 'dataset', table, '--samples', sheet, '--name', 'study', '--values', 'counts'];
        return [await measured(() => lab.command(...load)), await measured(() => lab.run(RUNS.selection('study')))];
      }).finally(() => rm(store, { recursive: true }));
    const [ours, released] = [await time({}), await time({ checkout })];
    const fread = await measure(new URL('../peers/fread.R', import.meta.url), [table], {
      needs: ['data.table', 'jsonlite'],
      threads: 2,
    });
    return [
      { peer: 'Import: Ontomics 0.1.0', ontomics: ours[0], other: released[0], must: 2.15, agreement: '' },
      { peer: `Import: ${fread.peer}`, ontomics: ours[0], other: fread, must: null, agreement: '' },
      {
        peer: 'Gene selection: Ontomics 0.1.0',
        ontomics: ours[1],
        other: released[1],
        must: 1.8,
        agreement: '0.1.0 chooses no panel',
      },
    ];
  },
};
