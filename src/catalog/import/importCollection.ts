import { compareText } from '../../base/collections.js';
import { counted } from '../../base/wording.js';
import { readGmt } from '../../formats/readGmt.js';
import { digestOf } from '../../store/digestOf.js';
import { insertRows } from '../../store/insertRows.js';
import { toJson } from '../../store/Store.js';
import { claimName } from '../lookUp.js';
import type { ImportContext } from './ImportContext.js';
import { countsOf, type ImportReport } from './ImportReport.js';

export interface CollectionImport {
  file: string;
}

export async function importCollection(context: ImportContext, options: CollectionImport): Promise<ImportReport> {
  const { db, name, files, progress } = context;
  const { sets, notes } = await readGmt(context.open(options.file, progress));
  for (const set of sets.sort((first, second) => compareText(first.name, second.name))) set.genes.sort();
  const genes = new Set(sets.flatMap((set) => set.genes)).size;
  const report: ImportReport = {
    summary: `Collection "${name}": ${counted(sets.length, 'set')} of ${counted(genes, 'gene')}.`,
    counts: countsOf({ sets: sets.length, genes }),
    notes,
    files,
  };
  const data = { name, digest: digestOf(sets), setCount: sets.length, report: toJson(report) };
  const { id: collectionId } = await claimName('a collection', name, db.collection.create({ data }));
  const rows = sets.map((set) => ({ collectionId, ...set }));
  await insertRows(db, 'CollectionSet', rows);
  return report;
}
