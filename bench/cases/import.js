import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Lab, measured } from '../Lab.js';
import { measure } from '../measure.js';
import { onOneCore } from '../onOneCore.js';
import { writeStudy } from '../writeStudy.js';

export default {
  name: 'Import, until it can be queried',
  async run({ scale, folder }) {
    const { table, lastRow } = await writeStudy(folder, scale);
    // An import is several processes, and the peer uses one core.
    const ontomics = await onOneCore(() =>
      Lab.use(join(folder, 'store'), {}, (lab) =>
        measured(async () => {
          await lab.command('import', 'dataset', table, '--name', 'study', '--values', 'counts');
          return lab.query(
            `{ dataset(name: "study") { rowCount sampleCount profiles(labels: ["${lastRow.label}"]) { values } } }`,
          );
        }),
      ),
    );
    const other = await measure(new URL('../peers/import.py', import.meta.url), [table], { needs: ['pandas'] });
    const { rowCount, sampleCount, profiles } = ontomics.answer;
    assert.deepEqual([[rowCount, sampleCount], profiles[0].values], [other.shape, other.lastRow]);
    return [
      {
        peer: `pandas ${other.version} read_csv`,
        ontomics,
        other,
        must: 0.5,
        agreement: 'the same shape and last row',
      },
    ];
  },
};
