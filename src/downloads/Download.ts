import { type LabelledMatrix, matrixAsTable } from '../formats/write/LabelledMatrix.js';
import type { Sequence, Table } from '../formats/write/Table.js';
import { writeDelimited } from '../formats/write/writeDelimited.js';
import { writeGct } from '../formats/write/writeGct.js';
import { type NamedGenes, writeGmt } from '../formats/write/writeGmt.js';
import { writeXlsx } from '../formats/write/writeXlsx.js';
import type { DownloadFormat } from '../generated/graphql.js';
import type { Store } from '../store/Store.js';

export type FileContent = AsyncIterable<string | Uint8Array>;
/** Reads from the store, once a file is asked for. */
export type Open<Content> = (store: Store) => Promise<Content>;

/** Something that can be had as a file. Describing it reads nothing. */
export interface Download {
  name: string;
  title: string;
  formats: DownloadFormat[];
  write(store: Store, format: DownloadFormat): Promise<FileContent>;
  /** Present if it can be a sheet of a workbook. */
  table?: Open<Table>;
  /** It is computed again rather than read, which must not happen on the API's thread. */
  computed?: boolean;
}

export function tableDownload(name: string, title: string, table: Open<Table>): Download {
  return {
    name,
    title,
    table,
    formats: ['TSV', 'CSV', 'XLSX'],
    async write(store, format) {
      if (format === 'XLSX') return writeXlsx([{ name, table: await table(store) }]);
      return writeDelimited(await table(store), format === 'CSV' ? ',' : '\t');
    },
  };
}

export function matrixDownload(name: string, title: string, matrix: Open<LabelledMatrix>): Download {
  return {
    name,
    title,
    formats: ['TSV', 'CSV', 'GCT'],
    async write(store, format) {
      if (format === 'GCT') return writeGct(await matrix(store));
      return writeDelimited(matrixAsTable(await matrix(store)), format === 'CSV' ? ',' : '\t');
    },
  };
}

export function geneSetsDownload(title: string, sets: Open<Sequence<NamedGenes>>): Download {
  return { name: 'gene-sets', title, formats: ['GMT'], write: async (store) => writeGmt(await sets(store)) };
}
