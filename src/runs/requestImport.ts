import type { AnnotationsImport } from '../catalog/import/importAnnotations.js';
import type { CollectionImport } from '../catalog/import/importCollection.js';
import type { DatasetImport } from '../catalog/import/importDataset.js';
import type { OntologyImport } from '../catalog/import/importOntology.js';
import { nameTaken, requireOntology } from '../catalog/lookUp.js';
import { requireInput, requireName, requireRange } from '../requireInput.js';
import { type Database, type Store, toJson } from '../store/Store.js';
import { requireUpload } from '../store/uploads.js';
import { dispatchTasks } from './dispatchTasks.js';

export type ImportRequest =
  | { kind: 'ONTOLOGY'; options: OntologyImport }
  | { kind: 'ANNOTATIONS'; options: AnnotationsImport }
  | { kind: 'COLLECTION'; options: CollectionImport }
  | { kind: 'DATASET'; options: DatasetImport };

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
      requireRange('taxon', options.taxon ?? 1, 1);
      return [options.file, options.genes];
    case 'COLLECTION':
      if (await db.collection.count({ where })) throw nameTaken('a collection', name);
      return [options.file];
    case 'DATASET':
      if (await db.dataset.count({ where })) throw nameTaken('a dataset', name);
      if (options.study != null) requireName('a study', options.study);
      requireInput(options.files.length === 1, 'A dataset is read from one table with a column for each sample.');
      requireInput(options.probes || !options.probeColumn, 'A probe column needs a probe map.');
      requireInput(options.samples || !options.subject, 'A subject attribute needs a sample sheet.');
      return [...options.files, options.samples, options.probes];
  }
}

/** Queues an import and returns its id. */
export async function requestImport(store: Store, requestedName: string, request: ImportRequest): Promise<number> {
  const name = requireName('an import', requestedName);
  const uploads = (await check(store.db, name, request)).filter((id) => typeof id === 'string');
  for (const id of uploads) await requireUpload(store.db, id);
  return store.transaction(async (db) => {
    const details = { kind: request.kind, name, options: toJson(request.options), uploads };
    const { id } = await db.task.create({ data: { kind: 'IMPORT', import: { create: details } } });
    await dispatchTasks(db);
    return id;
  });
}
