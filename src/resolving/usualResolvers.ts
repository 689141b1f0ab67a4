// The resolvers that follow from a field's name and type, so that none has to be written.
import { getNullableType, type GraphQLSchema, isObjectType } from 'graphql';
import { publicId } from '../base/publicIds.js';
import { Prisma } from '../generated/prisma/client.js';
import type { Context } from './Context.js';
import { pValue } from './fields.js';

type Parent = Partial<Record<string, number | null>>;
type Resolver = (parent: Parent, args: unknown, context: Context) => unknown;

const lowerFirst = (name: string): string => name[0].toLowerCase() + name.slice(1);

/** Follows the parent's number of this name, unless that is null. */
function through(column: string, follow: (value: number, parent: Parent, context: Context) => unknown): Resolver {
  return (parent, _, context) => (parent[column] == null ? null : follow(parent[column], parent, context));
}

function usualResolver(field: string, type: string): Resolver | undefined {
  if (type === 'PValue') {
    const column = (name: string): string => (field === 'pValue' ? lowerFirst(name) : field + name);
    return through(column('Log10P'), (log10P, parent) => pValue(log10P, parent[column('Adjusted')]));
  }
  if (field === 'result') {
    return (run, _, context) => (String(run.status) === 'SUCCEEDED' ? context.summary(run.id!) : null);
  }
  if (field === 'id') return ({ runId }) => publicId('result', runId!);
  if (type === 'Run') return through(`${field}Id`, (id, _, context) => context.run(id));
  if (type === 'Sample') {
    return through(field, async (sample, { runId }, context) => (await context.samples(runId!, [sample]))[0]);
  }
  if (!(type in Prisma.ModelName)) return undefined;
  return through(`${field}Id`, (id, _, { batches }) => batches.row(type as 'Term', { id }));
}

/**
 * A `PValue` x is made of its parent's `xLog10P` and `xAdjusted`, and a stored object x is found by `xId`. A run's
 * `result` is its summary, and a result's `sample` is a position in its dataset. An object that the parent holds is kept.
 */
export function addUsualResolvers(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values(type.getFields())) {
      const usual = !field.resolve && usualResolver(field.name, String(getNullableType(field.type)));
      if (!usual) continue;
      field.resolve = (parent: Parent, args, context: Context) => {
        const held: unknown = parent[field.name];
        return held == null || typeof held === 'number' ? usual(parent, args, context) : held;
      };
    }
  }
}
