import { getNamedType, type GraphQLObjectType, type GraphQLResolveInfo, type GraphQLSchema } from 'graphql';
import { chunks } from '../../base/collections.js';
import { type Connection, type Context, MAX_PAGE_SIZE } from '../../resolving/Context.js';
import { ColumnReader } from './ColumnReader.js';
import { planColumns } from './planColumns.js';

async function resolveColumns(
  connection: Connection<unknown>,
  { of: paths }: { of: string[] },
  context: Context,
  info: GraphQLResolveInfo,
): Promise<Record<string, unknown[]>> {
  const { budget } = context;
  const item = getNamedType(info.parentType.getFields().nodes.type);
  const steps = planColumns(info.schema, item, paths);
  const columns = new Map(paths.map((path) => [path, [] as unknown[]]));
  const reader = new ColumnReader(context, info);
  for await (const part of connection.columns()) {
    // No resolver is given more items at once than a page would give it.
    for (const items of chunks(part, MAX_PAGE_SIZE)) {
      const size = items.length * columns.size;
      if (!budget.waves.admits(size)) await budget.waves.turn(size);
      for (const [path, cells] of await reader.read(items, item, steps)) columns.get(path)!.push(...cells);
      if (budget.isOver) return {};
    }
  }
  budget.count(-reader.counted);
  return Object.fromEntries(columns);
}

/** Gives every connection its `columns`, which are read by the resolvers of its items' own fields. */
export function addColumnsResolvers(schema: GraphQLSchema): void {
  for (const [name, type] of Object.entries(schema.getTypeMap())) {
    if (name.endsWith('Connection')) (type as GraphQLObjectType).getFields().columns.resolve = resolveColumns;
  }
}
