import DataLoader from 'dataloader';
import { groupBy } from '../base/collections.js';
import { Prisma } from '../generated/prisma/client.js';
import type { RowOf } from '../store/columnsOf.js';
import { sql, type Sql } from '../store/pagedList.js';
import type { Database } from '../store/Store.js';
import type { Waves } from './Waves.js';

type Models = Prisma.TypeMap['model'];
/** Values of integer columns. */
type Match<Model extends keyof Models> = Partial<Record<keyof RowOf<Model>, number>>;

/**
 * Gathers the look-ups that sibling fields make into one statement of each kind. Nothing is cached between batches,
 * because a mutation or a subscription sees the store change within one operation.
 */
export class Batches {
  private readonly loaders = new Map<string, DataLoader<unknown, unknown>>();

  constructor(
    private readonly db: Database,
    private readonly waves: Waves,
  ) {}

  /** Loads one key together with all others under the same name, by the first `loadAll` given for it. */
  load<Key, Value>(name: string, key: Key, loadAll: (keys: Key[]) => Promise<Value[]>): Promise<Value> {
    if (!this.loaders.has(name)) {
      const loadDistinct = async (keys: readonly unknown[]): Promise<Value[]> => {
        const texts = keys.map((each) => JSON.stringify(each));
        const distinct = new Map(texts.map((text, index) => [text, keys[index] as Key]));
        const values = await this.waves.during(loadAll([...distinct.values()]));
        const valueOf = new Map([...distinct.keys()].map((text, index) => [text, values[index]]));
        return texts.map((text) => valueOf.get(text)!);
      };
      this.loaders.set(name, new DataLoader(loadDistinct, { cache: false }));
    }
    return this.loaders.get(name)!.load(key) as Promise<Value>;
  }

  /** Like `load`, for a look-up that returns the items of all keys in one list. */
  loadGroup<Key extends string | number, Item>(
    name: string,
    key: Key,
    loadAll: (keys: Key[]) => Promise<Item[]>,
    keyOf: (item: Item) => Key,
  ): Promise<Item[]> {
    return this.load(name, key, async (keys) => {
      const groups = groupBy(await loadAll(keys), keyOf);
      return keys.map((each) => groups.get(each) ?? []);
    });
  }

  /** The rows of a table that have these values. */
  rows<Model extends keyof Models>(model: Model, match: Match<Model>, orderBy?: Sql): Promise<RowOf<Model>[]> {
    const columns = Object.keys(match);
    const keyOf = (row: object): string => columns.map((column) => row[column as keyof object]).join();
    const loadAll = (keys: string[]): Promise<RowOf<Model>[]> => {
      const lists = columns.map((_, index) => sql`${keys.map((key) => Number(key.split(',')[index]))}::int[]`);
      return this.db.$queryRaw`
        SELECT * FROM ${Prisma.raw(`"${model}"`)}
        WHERE (${Prisma.raw(`"${columns.join('", "')}"`)}) IN (SELECT * FROM unnest(${Prisma.join(lists)}))
        ${orderBy ? sql`ORDER BY ${orderBy}` : Prisma.empty}`;
    };
    return this.loadGroup([model, ...columns, orderBy?.text].join(), keyOf(match), loadAll, keyOf);
  }

  /** The one row that a foreign key points to. */
  async row<Model extends keyof Models>(model: Model, match: Match<Model>): Promise<RowOf<Model>> {
    return (await this.rows(model, match))[0];
  }
}
