import { findGeneSet } from '../../analyses/common/publicGeneSets.js';
import { keyOf } from '../../base/publicIds.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Prisma } from '../../generated/prisma/client.js';
import type { Context } from '../../resolving/Context.js';
import { findTask } from '../followTask.js';
import { runTypeOf } from './runs.js';

export type NodeModel = { __typename: string };

/** By the kind in their ids, the models that are served under their own names. */
const MODELS = {
  study: 'Study',
  dataset: 'Dataset',
  sample: 'Sample',
  ontology: 'Ontology',
  term: 'Term',
  annotations: 'AnnotationSet',
  gene: 'Gene',
  collection: 'Collection',
  set: 'CollectionSet',
  results: 'ImportedResults',
  orthologues: 'Orthologues',
} satisfies Record<string, Prisma.ModelName>;

async function findImported({ batches }: Context, id: string): Promise<NodeModel | null> {
  for (const [kind, model] of Object.entries(MODELS)) {
    const key = keyOf(kind, id);
    const columns = model === 'Sample' ? ['datasetId', 'position'] : ['id'];
    if (key?.length !== columns.length) continue;
    const found = await batches.rows(model, Object.fromEntries(columns.map((column, index) => [column, key[index]])));
    return found.length > 0 ? { ...found[0], __typename: model } : null;
  }
  return null;
}

async function findNode(context: Context, id: string): Promise<NodeModel | null> {
  const run = await findTask(context, 'run', id);
  if (run) return { ...run, __typename: runTypeOf(run) };
  const task = await findTask(context, 'import', id);
  if (task) return { ...task, __typename: 'Import' };
  const set = await findGeneSet(context.db, id);
  return set ? { ...set, __typename: set.type } : findImported(context, id);
}

export const nodeResolvers: Resolvers = {
  Query: { node: (_, { id }, context) => findNode(context, id) },
};
