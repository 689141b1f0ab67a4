import { publicId } from '../base/publicIds.js';
import { inWords } from '../base/wording.js';
import { type Table, tableOf } from '../formats/write/Table.js';
import { fitsSheet, type Sheet, writeXlsx } from '../formats/write/writeXlsx.js';
import type { Methods, Source } from '../generated/graphql.js';
import { type Database, fromJson } from '../store/Store.js';
import type { Download } from './Download.js';

async function aboutTable(db: Database, runId: number, contents: string[][]): Promise<Table> {
  const record = await db.runRecord.findUniqueOrThrow({ where: { runId }, omit: { plan: true, attributes: true } });
  const { text, references } = fromJson<Methods>(record.methods);
  return tableOf(
    ['item', 'value'],
    [
      ['run', publicId('run', runId)],
      ['program', `Ontomics ${record.programVersion}`],
      ['methods', text],
      ...references.map((reference) => ['reference', reference]),
      ...fromJson<Source[]>(record.sources).map(({ kind, name, digest }) => [inWords(kind), `${name} (${digest})`]),
      ...contents,
    ],
  );
}

/** All of a run's tables in one file, with how they were made: a manuscript's supplement. */
export function workbookDownload(runId: number, downloadsOf: (db: Database) => Promise<Download[]>): Download {
  return {
    name: 'workbook',
    title: 'All tables and the methods',
    formats: ['XLSX'],
    async write(store) {
      const tables = (await downloadsOf(store.db)).filter(({ table }) => table);
      const sheets: Sheet[] = [];
      const contents: string[][] = [];
      for (const { name, title, table: open } of tables) {
        const table = await open!(store);
        const fits = fitsSheet(table);
        const remark = `This table is too large for a sheet. Download ${name}.tsv.`;
        sheets.push({ name, table: fits ? table : tableOf(['remark'], [[remark]]) });
        contents.push([`sheet ${name}`, fits ? title : `${title}. ${remark}`]);
      }
      return writeXlsx([...sheets, { name: 'about', table: await aboutTable(store.db, runId, contents) }]);
    },
  };
}
