import { groupBy } from '../../base/collections.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { publicId } from '../../base/publicIds.js';
import { requireInput } from '../../base/requireInput.js';
import { counted, listed } from '../../base/wording.js';
import { rowList, sampleList } from '../../catalog/datasetLists.js';
import { deleteAttribute, setAttributeValues, updateAttribute } from '../../catalog/samples/editAttributes.js';
import type { StoredAttribute } from '../../catalog/samples/SampleTable.js';
import { createStudy, updateStudy } from '../../catalog/studies.js';
import { updateDataset } from '../../catalog/updateDataset.js';
import type { Resolvers } from '../../generated/graphql.js';
import { idOf } from '../../resolving/fields.js';
import { deleteImported, type Deletion } from '../../runs/deletion.js';
import { readLabelledRows } from '../../store/matrixBlocks.js';
import { sql } from '../../store/pagedList.js';

export type AttributeModel = StoredAttribute;
export type DeletionModel = Deletion;

const MAX_PROFILES = 1000;

export const datasetResolvers: Resolvers = {
  Query: {
    studies: (_, _args, { db }) => db.study.findMany({ orderBy: { name: 'asc' } }),
    study: (_, { name }, { db }) => db.study.findUnique({ where: { name } }),
    datasets: (_, _args, { db }) => db.dataset.findMany({ orderBy: { name: 'asc' } }),
    dataset: (_, { name }, { db }) => db.dataset.findUnique({ where: { name } }),
  },
  Mutation: {
    createStudy: (_, { name, description }, { db }) => createStudy(db, name, description),
    updateStudy: (_, { name, changes }, { db }) => updateStudy(db, name, changes),
    deleteStudy: (_, args, { store }) => deleteImported(store, 'study', args),
    updateDataset: (_, { name, changes }, { store }) => updateDataset(store, name, changes),
    deleteDataset: (_, args, { store }) => deleteImported(store, 'dataset', args),
    setAttribute: async (_, args, { store }) => (await setAttributeValues(store, args.dataset, [args]))[0],
    setAttributes: (_, { dataset, attributes }, { store }) => setAttributeValues(store, dataset, attributes),
    updateAttribute: (_, args, { store }) => updateAttribute(store, args, args.changes),
    async deleteAttribute(_, args, { store }) {
      const { name, values } = await deleteAttribute(store, args, args.dryRun);
      const summary =
        `${args.dryRun ? 'Would delete' : 'Deleted'} the attribute "${name}" of "${args.dataset}" with ` +
        `${counted(values.filter((value) => value !== null).length, 'value')}. Runs that used it stay, outdated.`;
      return { deleted: !args.dryRun, summary, datasets: [], annotationSets: [], runIds: [] };
    },
  },
  Deletion: {
    runs: ({ runIds }) => runIds.map((id) => publicId('run', id)),
  },
  Study: {
    id: idOf('study'),
    datasets: ({ id }, _, { batches }) => batches.rows('Dataset', { studyId: id }, sql`name`),
  },
  Dataset: {
    id: idOf('dataset'),
    subject: ({ subjectAttribute }) => subjectAttribute,
    attributes: ({ id }, _, context) => context.attributes(id),
    samples: ({ id }, args, context) => context.connection(sampleList(args.search), { id }, args),
    rows: ({ id }, args, context) => context.connection(rowList(args.search), { id }, args),
    async profiles({ id, name }, { labels, skipUnknown }, { batches, db }) {
      requireInput(labels.length <= MAX_PROFILES, `Ask for at most ${counted(MAX_PROFILES, 'label')} at a time.`);
      const rows = await batches.loadGroup(
        `profiles ${JSON.stringify(labels)}`,
        id,
        (ids) => readLabelledRows(db, ids, labels),
        (row) => row.datasetId,
      );
      const found = new Set(rows.map(({ label }) => label));
      const unknown = labels.filter((label) => !found.has(label));
      if (unknown.length > 0 && !skipUnknown) {
        const advice = 'Labels are exactly as in the file; `skipUnknown: true` leaves out the others.';
        throw new OntomicsError('NOT_FOUND', `No row of "${name}" is labelled ${listed(unknown)}. ${advice}`);
      }
      return rows.map(({ label, values }) => ({
        label,
        get values() {
          return Array.from(values, (value) => (Number.isNaN(value) ? null : value));
        },
      }));
    },
  },
  Sample: {
    id: ({ datasetId, position }) => publicId('sample', datasetId, position),
    async attribute({ datasetId, position }, { name }, context) {
      return (await context.attributes(datasetId)).find((attribute) => attribute.name === name)?.values[position];
    },
    async attributes({ datasetId, position }, _, context) {
      return (await context.attributes(datasetId)).map(({ name, values }) => ({ name, value: values[position] }));
    },
  },
  Attribute: {
    id: idOf('attribute'),
    levels({ levels, values }) {
      const samples = groupBy(values, (value) => value);
      return levels.map((value) => ({ value, sampleCount: samples.get(value)!.length }));
    },
    reference: ({ reference, levels }) => reference ?? levels[0],
  },
};
