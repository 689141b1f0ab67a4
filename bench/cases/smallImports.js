// Imports through the command line, until the data can be queried, against programs that only read the files.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Lab, measured } from '../Lab.js';
import { measure } from '../measure.js';
import { referencePath, seedPath } from '../readInputs.js';
import { importGo } from '../wholeRuns.js';

const peer = (name) => new URL(`../peers/${name}`, import.meta.url);

export default {
  name: 'Import',
  async run({ folder }) {
    const counts = referencePath('external/tcga6/counts.tsv.gz');
    const [go, table] = await Lab.use(join(folder, 'store'), {}, async (lab) => [
      await measured(() => importGo(lab)),
      await measured(async () => {
        await lab.command('import', 'dataset', counts, '--name', 'tcga6', '--values', 'counts');
        return lab.query('{ dataset(name: "tcga6") { rowCount } }');
      }),
    ]);
    const unpacked = [join(folder, 'go.obo'), join(folder, 'gene2go')];
    for (const [index, name] of ['go-2022-07-01.obo.gz', 'gene2go.gz'].entries())
      await writeFile(unpacked[index], gunzipSync(await readFile(seedPath(`human/${name}`))));
    const goatools = await measure(peer('loadGo.py'), unpacked, { needs: ['goatools'] });
    const fread = await measure(peer('fread.R'), [counts], { needs: ['data.table', 'jsonlite'], threads: 2 });
    assert.equal(table.answer.rowCount, fread.rows);
    return [
      { peer: `tcga6: ${fread.peer}`, ontomics: table, other: fread, must: 0.5, agreement: 'as many rows' },
      {
        peer: `Human GO: ${goatools.peer}`,
        ontomics: go,
        other: goatools,
        must: 2,
        agreement: 'it reads no gene_info',
      },
    ];
  },
};
