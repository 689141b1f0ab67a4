import { findGeneScores } from '../../catalog/genes/findGeneRows.js';
import { log10Of } from '../../catalog/results/checkScores.js';
import type { Resolvers } from '../../generated/graphql.js';
import { idOf } from '../../resolving/fields.js';
import { deleteImported } from '../../runs/deletion.js';

/** What comes from outside the store's own studies: other programs' results, and other organisms' genes. */
export const outsideResolvers: Resolvers = {
  Query: {
    importedResults: (_, _args, { db }) => db.importedResults.findMany({ orderBy: { name: 'asc' } }),
    orthologues: (_, _args, { db }) => db.orthologues.findMany({ orderBy: { name: 'asc' } }),
  },
  Mutation: {
    deleteResults: (_, args, { store }) => deleteImported(store, 'results', args),
    deleteOrthologues: (_, args, { store }) => deleteImported(store, 'orthologues', args),
  },
  ImportedResults: { id: idOf('results') },
  Orthologues: { id: idOf('orthologues') },
  ImportedScore: { pValue: ({ p, adjusted }) => (p === null ? null : { p, log10P: log10Of(p), adjusted }) },
  Gene: {
    importedScores: ({ id, annotationSetId }, _, { batches, db }) =>
      batches.load(`imported scores ${annotationSetId}`, id, (ids) => findGeneScores(db, annotationSetId, ids)),
  },
};
