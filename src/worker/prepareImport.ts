import type { Progress } from '../base/Progress.js';
import { unknownName } from '../base/wording.js';
import { importAnnotations } from '../catalog/import/importAnnotations.js';
import { importCollection } from '../catalog/import/importCollection.js';
import type { ImportContext } from '../catalog/import/ImportContext.js';
import { importDataset } from '../catalog/import/importDataset.js';
import { importOntology } from '../catalog/import/importOntology.js';
import { importOrthologues } from '../catalog/import/importOrthologues.js';
import type { ImportReport } from '../catalog/import/ImportReport.js';
import { importResults } from '../catalog/import/importResults.js';
import { previewDataset } from '../catalog/import/previewDataset.js';
import { FormatError } from '../formats/FormatError.js';
import { requireEncoding } from '../formats/text/requireEncoding.js';
import type { ImportKind } from '../generated/prisma/client.js';
import type { SaveResult } from '../runs/Analysis.js';
import { sql, type Sql } from '../store/pagedList.js';
import { type Database, fromJson, type Store, toJson } from '../store/Store.js';
import { requireUploads, uploadedFile } from '../store/uploads.js';

const IMPORTERS = {
  ONTOLOGY: importOntology,
  ANNOTATIONS: importAnnotations,
  COLLECTION: importCollection,
  RESULTS: importResults,
  ORTHOLOGUES: importOrthologues,
  DATASET: importDataset,
  PREVIEW: previewDataset,
};

/** Returns what does an import. It reads and writes by turns, so all of it happens within the transaction. */
export async function prepareImport(store: Store, id: number, progress: Progress): Promise<SaveResult> {
  const { kind, name, options, uploads: uploadIds } = await store.db.import.findUniqueOrThrow({ where: { id } });
  const uploads = new Map((await requireUploads(store.db, uploadIds)).map((upload) => [upload.id, upload]));
  const files = [...uploads.values()].map((upload) => ({ name: upload.name, digest: upload.digest }));
  const { encoding, encodedFiles } = fromJson<{ encoding?: string | null; encodedFiles?: string[] | null }>(options);
  const open: ImportContext['open'] = (uploadId, onRead) => {
    const file = uploadedFile(store, uploads.get(uploadId)!, onRead);
    return (encodedFiles?.includes(file.name) ?? true) ? { ...file, encoding: requireEncoding(encoding) } : file;
  };
  return async (db) => {
    try {
      const names = files.map((file) => file.name);
      const stranger = encodedFiles?.find((encoded) => !names.includes(encoded));
      if (stranger !== undefined) throw unknownName('file', stranger, names);
      const { preview, ...report }: ImportReport & { preview?: object } = await IMPORTERS[kind](
        { db, name, files, progress, open },
        fromJson<never>(options),
      );
      await db.import.update({ where: { id }, data: { report: toJson(report), preview: preview && toJson(preview) } });
    } catch (error) {
      // Outside the transaction, which is about to roll back.
      if (error instanceof FormatError) {
        await store.db.import.updateMany({ where: { id }, data: { problem: toJson(error.problem) } });
      }
      throw error;
    }
  };
}

const FILLED_TABLES: Partial<Record<ImportKind, Sql>> = {
  ONTOLOGY: sql`"Term", "TermRelation"`,
  ANNOTATIONS: sql`"Gene", "GeneIdentifier", "Annotation"`,
  DATASET: sql`"DatasetRow"`,
  RESULTS: sql`"ImportedScore"`,
};

/**
 * Autovacuum would take a minute to notice an import, and until then queries are planned for the old sizes. A tenth of
 * the usual sample tells those well enough.
 */
export async function refreshStatistics(db: Database, id: number): Promise<void> {
  const tables = FILLED_TABLES[(await db.import.findUniqueOrThrow({ where: { id }, select: { kind: true } })).kind];
  if (!tables) return;
  await db.$executeRaw`SET LOCAL default_statistics_target = 10`;
  await db.$executeRaw`ANALYZE (SKIP_LOCKED) ${tables}`;
}
