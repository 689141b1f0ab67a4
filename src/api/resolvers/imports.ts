import type { DatasetPreview } from '../../catalog/import/previewDataset.js';
import type { ColumnUse } from '../../formats/columns/ColumnUse.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Context } from '../../resolving/Context.js';
import { idOf, taskError } from '../../resolving/fields.js';
import { cancelTask } from '../../runs/cancelTask.js';
import { type ImportRequest, requestImport } from '../../runs/requestImport.js';
import { importList, type StoredImport } from '../../runs/taskLists.js';
import { sql } from '../../store/pagedList.js';
import { fromJson } from '../../store/Store.js';
import { deleteUpload } from '../../store/uploads.js';
import { awaitTask, findTask, followTask, requireTask, requireWait } from '../followTask.js';
import { requireRanges } from '../requireRanges.js';

export type ImportModel = StoredImport;
export type DatasetPreviewModel = DatasetPreview;

const MOST_COLUMNS_SHOWN = 1000;

/** A part of the columns would mislead whoever chooses among them. */
function columnsShown({ columns }: { columns?: ColumnUse[] | null }): ColumnUse[] {
  return columns && columns.length <= MOST_COLUMNS_SHOWN ? columns : [];
}

async function startImport(context: Context, name: string, request: ImportRequest): Promise<StoredImport> {
  const id = await requestImport(context.store, name, request);
  return (await awaitTask(context, await context.import(id), 0))!;
}

export const importResolvers: Resolvers = {
  Query: {
    import: async (_, { id, wait }, context) =>
      awaitTask(context, await findTask(context, 'import', id), requireWait(wait)),
    imports: (_, args, context) => context.connection({ ...importList, where: [sql`i.kind <> 'PREVIEW'`] }, {}, args),
  },
  Mutation: {
    importOntology: (_, { input }, context) => startImport(context, input.name, { kind: 'ONTOLOGY', options: input }),
    importAnnotations(_, { input }, context) {
      requireRanges('AnnotationsImportInput', input);
      return startImport(context, input.name, { kind: 'ANNOTATIONS', options: input });
    },
    importCollection: (_, { input }, context) =>
      startImport(context, input.name, { kind: 'COLLECTION', options: input }),
    importResults: (_, { input }, context) => startImport(context, input.name, { kind: 'RESULTS', options: input }),
    importOrthologues(_, { input }, context) {
      requireRanges('OrthologuesImportInput', input);
      return startImport(context, input.name, { kind: 'ORTHOLOGUES', options: input });
    },
    importDataset: (_, { input }, context) => startImport(context, input.name, { kind: 'DATASET', options: input }),
    previewDataset: (_, { input }, context) => startImport(context, input.name, { kind: 'PREVIEW', options: input }),
    async cancelImport(_, { id }, context) {
      await cancelTask(context.store, (await requireTask(context, 'import', id)).id);
      return requireTask(context, 'import', id);
    },
    async deleteUpload(_, { id }, { db }) {
      await deleteUpload(db, id);
      return id;
    },
  },
  Subscription: {
    importChanged: {
      subscribe: async (_, { id }, context) => followTask(context, await requireTask(context, 'import', id)),
      resolve: (state: StoredImport) => state,
    },
  },
  DatasetPreview: { columns: columnsShown },
  FileProblem: { columns: columnsShown, tables: ({ tables }) => tables ?? [] },
  Import: {
    id: idOf('import'),
    kind: ({ importKind }) => importKind,
    error: taskError,
    // Read anew, since the import may have been waited for after it was loaded.
    report: async ({ id, status }, _, { batches }) =>
      status === 'SUCCEEDED' ? fromJson((await batches.row('Import', { id })).report) : null,
    preview: async ({ id, status }, _, { batches }) =>
      status === 'SUCCEEDED' ? fromJson((await batches.row('Import', { id })).preview) : null,
    problem: async ({ id, status }, _, { batches }) =>
      status === 'FAILED' ? fromJson((await batches.row('Import', { id })).problem) : null,
  },
};
