import { importAnnotations } from '../catalog/import/importAnnotations.js';
import { importCollection } from '../catalog/import/importCollection.js';
import type { ImportContext } from '../catalog/import/ImportContext.js';
import { importDataset } from '../catalog/import/importDataset.js';
import { importOntology } from '../catalog/import/importOntology.js';
import type { Progress } from '../Progress.js';
import type { SaveResult } from '../runs/Analysis.js';
import { type Database, fromJson, type Store, toJson } from '../store/Store.js';
import { requireUpload, uploadedFile } from '../store/uploads.js';

const IMPORTERS = {
  ONTOLOGY: importOntology,
  ANNOTATIONS: importAnnotations,
  COLLECTION: importCollection,
  DATASET: importDataset,
};

/** Returns what does an import. It reads and writes by turns, so all of it happens within the transaction. */
export async function prepareImport(store: Store, id: number, progress: Progress): Promise<SaveResult> {
  const { kind, name, options, uploads: uploadIds } = await store.db.import.findUniqueOrThrow({ where: { id } });
  const uploads = await Promise.all(uploadIds.map((uploadId) => requireUpload(store.db, uploadId)));
  const files = uploads.map((upload) => ({ name: upload.name, digest: upload.digest }));
  const open: ImportContext['open'] = (uploadId, onRead) =>
    uploadedFile(store, uploads[uploadIds.indexOf(uploadId)], onRead);
  return async (db) => {
    const report = await IMPORTERS[kind]({ db, name, files, progress, open }, fromJson<never>(options));
    await db.import.update({ where: { id }, data: { report: toJson(report) } });
  };
}

/** Autovacuum would take a minute to notice an import, and until then queries are planned for the old sizes. */
export async function refreshStatistics(db: Database): Promise<void> {
  await db.$executeRaw`ANALYZE (SKIP_LOCKED) "Term", "TermRelation", "Gene", "GeneIdentifier", "Annotation", "DatasetRow"`;
}
