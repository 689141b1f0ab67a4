import { requireInput, requireName } from '../base/requireInput.js';
import { counted } from '../base/wording.js';
import type { DatasetImport } from '../catalog/import/DatasetScan.js';
import type { AnnotationsImport } from '../catalog/import/importAnnotations.js';
import type { CollectionImport } from '../catalog/import/importCollection.js';
import type { OntologyImport } from '../catalog/import/importOntology.js';
import type { OrthologuesImport } from '../catalog/import/importOrthologues.js';
import type { ResultsImport } from '../catalog/import/importResults.js';
import { nameTaken, requireOntology } from '../catalog/lookUp.js';
import { MAX_FILES } from '../formats/limits.js';
import { type Database, type Store, toJson } from '../store/Store.js';
import { requireUploads } from '../store/uploads.js';
import { dispatchTasks } from './dispatchTasks.js';

export type ImportRequest =
  | { kind: 'ONTOLOGY'; options: OntologyImport }
  | { kind: 'ANNOTATIONS'; options: AnnotationsImport }
  | { kind: 'COLLECTION'; options: CollectionImport }
  | { kind: 'RESULTS'; options: ResultsImport }
  | { kind: 'ORTHOLOGUES'; options: OrthologuesImport }
  | { kind: 'DATASET' | 'PREVIEW'; options: DatasetImport };

/** Makes the checks that need no file read, and returns the ids of the uploads. */
async function check(db: Database, name: string, { kind, options }: ImportRequest): Promise<unknown[]> {
  const where = { name };
  switch (kind) {
    case 'ONTOLOGY':
      if (await db.ontology.count({ where })) throw nameTaken('an ontology', name);
      return [options.file];
    case 'ANNOTATIONS':
      if (await db.annotationSet.count({ where })) throw nameTaken('an annotation set', name);
      await requireOntology(db, options.ontology);
      return [options.file, options.genes];
    case 'COLLECTION':
      if (await db.collection.count({ where })) throw nameTaken('a collection', name);
      return [options.file];
    case 'RESULTS':
      if (await db.importedResults.count({ where })) throw nameTaken('a table of results', name);
      return [options.file];
    case 'ORTHOLOGUES':
      if (await db.orthologues.count({ where })) throw nameTaken('a table of orthologues', name);
      return [options.file, options.genes];
    case 'DATASET':
    case 'PREVIEW':
      if (kind === 'DATASET' && (await db.dataset.count({ where }))) throw nameTaken('a dataset', name);
      if (options.study != null) requireName('a study', options.study);
      requireInput(
        options.files.length > 0 && options.files.length <= MAX_FILES,
        `A dataset is read from 1 to ${counted(MAX_FILES, 'file')}.`,
      );
      return [...options.files, options.samples, options.probes];
  }
}

/** Queues an import and returns its id. */
export async function requestImport(store: Store, requestedName: string, request: ImportRequest): Promise<number> {
  const name = requireName('an import', request.kind === 'PREVIEW' ? requestedName.trim() || 'preview' : requestedName);
  const uploads = (await check(store.db, name, request)).filter((id) => typeof id === 'string');
  await requireUploads(store.db, uploads);
  return store.transaction(async (db) => {
    const details = { kind: request.kind, name, options: toJson(request.options), uploads };
    const { id } = await db.task.create({ data: { kind: 'IMPORT', import: { create: details } } });
    await dispatchTasks(db);
    return id;
  });
}
