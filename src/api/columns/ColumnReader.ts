import {
  defaultTypeResolver,
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLObjectType,
  type GraphQLOutputType,
  type GraphQLResolveInfo,
  isAbstractType,
  isLeafType,
  isListType,
} from 'graphql';
import type { Context } from '../../resolving/Context.js';
import { sizeOfLeaf } from '../../resolving/sizeOfLeaf.js';
import { unmeteredResolverOf } from '../guardFields.js';
import { inTimeSlices } from '../limits/inTimeSlices.js';
import type { Steps } from './planColumns.js';

type Column = [path: string, cells: unknown[]];
type Field = GraphQLField<unknown, Context>;

function settled(values: unknown[]): unknown[] | Promise<unknown[]> {
  return values.some((value) => value instanceof Promise) ? Promise.all(values) : values;
}

function serialized(value: unknown, wrapped: GraphQLOutputType): unknown {
  if (value == null) return null;
  const type = getNullableType(wrapped);
  if (isListType(type)) return Array.from(value as Iterable<unknown>, (item) => serialized(item, type.ofType));
  return isLeafType(type) ? type.serialize(value) : value;
}

/** Resolves one field for many objects at a time, which spares the work that GraphQL does for each value. */
export class ColumnReader {
  /** The values that it has put on the budget. */
  counted = 0;

  constructor(
    private readonly context: Context,
    private readonly info: GraphQLResolveInfo,
  ) {}

  /** A cell for each object in each column. It is null where an object on the way is, or lacks the field. */
  async read(objects: unknown[], type: GraphQLNamedType, steps: Steps): Promise<Column[]> {
    const types = await this.typesOf(objects, type);
    const columns = [...steps].map(async ([name, { path, next }]): Promise<Column[]> => {
      if (name === '__typename') return [[path, types.map((own) => this.count(own?.name ?? null))]];
      const fields = types.map((own) => own?.getFields()[name]);
      const values = await this.resolve(objects, fields);
      if (next.size > 0)
        return this.readBeneath(values, fields.find(Boolean)?.type ?? (type as GraphQLObjectType), next);
      const cellOf = (value: unknown, index: number): unknown =>
        this.count(fields[index] ? serialized(value, fields[index].type) : null);
      return [[path, await this.mapInSlices(values, cellOf)]];
    });
    return (await Promise.all(columns)).flat();
  }

  private async readBeneath(values: unknown[], type: GraphQLOutputType, steps: Steps): Promise<Column[]> {
    if (!isListType(getNullableType(type))) return this.read(values, getNamedType(type), steps);
    const lists = values as (unknown[] | null | undefined)[];
    const items = await settled(lists.flatMap((list) => list ?? []));
    return (await this.read(items, getNamedType(type), steps)).map(([path, cells]) => {
      let end = 0;
      return [path, lists.map((list) => (list ? cells.slice(end, (end += list.length)) : null))];
    });
  }

  private resolve(objects: unknown[], fields: (Field | undefined)[]): unknown[] | Promise<unknown[]> {
    const calls = new Map([...new Set(fields)].map((field) => [field, field && this.callOf(field)]));
    return this.mapInSlices(objects, (object, index) => calls.get(fields[index])?.(object));
  }

  /** One item may hold a value for each of many samples, so other requests have their turn between items. */
  private mapInSlices(
    items: unknown[],
    work: (item: unknown, index: number) => unknown,
  ): unknown[] | Promise<unknown[]> {
    const { budget } = this.context;
    return settled(items.map((item, index) => inTimeSlices(() => (budget.isOver ? null : work(item, index)))));
  }

  private callOf(field: Field): (object: unknown) => unknown {
    const resolve = unmeteredResolverOf(field);
    const defaults = Object.fromEntries(field.args.map(({ name, defaultValue }) => [name, defaultValue]));
    const info = { ...this.info, fieldName: field.name };
    return (object) => resolve(object, defaults, this.context, info);
  }

  private async typesOf(objects: unknown[], type: GraphQLNamedType): Promise<(GraphQLObjectType | undefined)[]> {
    const nameOf = (object: unknown): unknown =>
      isAbstractType(type)
        ? (type.resolveType ?? defaultTypeResolver)(object, this.context, this.info, type)
        : type.name;
    const names = (await settled(objects.map((object) => object && nameOf(object)))) as (string | null)[];
    return names.map((name) => (name ? (this.info.schema.getType(name) as GraphQLObjectType) : undefined));
  }

  private count(cell: unknown): unknown {
    const size = 1 + sizeOfLeaf(cell);
    this.counted += size;
    this.context.budget.count(size);
    return cell;
  }
}
