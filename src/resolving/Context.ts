import { chunks, pick } from '../base/collections.js';
import { requireInput, requireRange } from '../base/requireInput.js';
import { loadAttributes, type StoredAttribute } from '../catalog/samples/SampleTable.js';
import type { PageInfo } from '../generated/graphql.js';
import type { Sample } from '../generated/prisma/client.js';
import { importList, runList, type StoredImport, type StoredRun } from '../runs/taskLists.js';
import type { TaskWatcher } from '../runs/TaskWatcher.js';
import type { DiskKeeper } from '../store/disk/DiskKeeper.js';
import { countLists, type Owner, type Page, type PagedList, type Paging, readPages, sql } from '../store/pagedList.js';
import { type Database, fromJson, type Store } from '../store/Store.js';
import { Batches } from './Batches.js';
import { Budget } from './Budget.js';
import type { Caller } from './Caller.js';

export const MAX_PAGE_SIZE = 1000;
/** The most rows that one statement may read for the pages of many parents. */
const MAX_BATCH_ROWS = 250_000;
/** A whole list is read in parts of this many rows, since the API's thread parses each at once. */
const PART_ROWS = 5000;

export interface Services {
  store: Store;
  watcher: TaskWatcher;
  keeper: DiskKeeper;
  /** By analysis name. */
  methodVersions: Record<string, number>;
  /** Told of every unfinished run or import that a client starts or waits for. */
  onAwaited: (taskId: number) => void;
}

export interface Connection<Node> {
  nodes: Node[];
  /** The whole list in parts, from which the field of this name is made. */
  columns: () => AsyncIterable<Node[]> | Iterable<Node[]>;
  totalCount: number;
  pageInfo: PageInfo;
}

/** Refuses a page that is too long, or that lies before the list. */
export function requirePaging({ first, skip }: Paging): void {
  requireRange('first', first, 0, MAX_PAGE_SIZE);
  requireInput((skip ?? 0) >= 0, '`skip` must not be negative.');
}

/** Equal for two lists exactly when one statement can serve both. */
function nameOf({ select, from, where, order }: PagedList<unknown>): string {
  const parts = [select, from, ...where, order?.key?.value].map((part) => part && [part.text, part.values]);
  return JSON.stringify([parts, order?.descending]);
}

/** What the resolvers of one operation share. */
export class Context {
  readonly store: Store;
  readonly db: Database;
  readonly batches: Batches;
  readonly budget: Budget;
  readonly startedAt = performance.now();

  constructor(
    readonly services: Services,
    /** Raised when the client has gone. */
    readonly signal: AbortSignal,
    readonly caller: Caller = { name: null, role: 'READER' },
  ) {
    this.store = services.store;
    this.db = services.store.db;
    this.budget = new Budget(signal, this.store.disk);
    this.batches = new Batches(this.db, this.budget.waves);
  }

  /**
   * A page of a list, each node passed through `complete`. Its fields are functions, which GraphQL calls only for
   * those that were asked for.
   */
  connection<Listed, Node = Listed>(
    list: PagedList<Listed>,
    owner: Owner,
    { first, after, skip }: Paging,
    complete?: (listed: Listed) => Promise<Node>,
  ): Connection<Node> {
    requirePaging({ first, skip });
    const name = nameOf(list);
    const page = async (paging: Paging): Promise<Page<Listed>> =>
      await this.batches.load(`${paging.first} ${paging.after} ${paging.skip} ${name}`, owner, (owners) =>
        Promise.resolve(this.pages(list, owners, paging)),
      );
    const completed = ({ nodes }: Page<Listed>): unknown[] => nodes.map((listed) => complete?.(listed) ?? listed);
    const lazy = {
      nodes: async () => completed(await page({ first, after, skip })),
      async *columns() {
        for (let part: Page<Listed> | undefined; part?.hasNextPage ?? true;) {
          part = await page({ first: PART_ROWS, after: part?.endCursor });
          yield await Promise.all(completed(part));
        }
      },
      pageInfo: () => page({ first, after, skip }),
      totalCount: () => this.batches.load(`count ${name}`, owner, (owners) => countLists(this.db, list, owners)),
    };
    return lazy as unknown as Connection<Node>;
  }

  /** All of a list that is known to be short. */
  async whole<Node>(list: PagedList<Node>, owner: Owner): Promise<Node[]> {
    const loadAll = (owners: Owner[]): Promise<Page<Node>[]> =>
      readPages(this.db, list, owners, { first: Number.MAX_SAFE_INTEGER - 1 });
    return (await this.batches.load(`whole ${nameOf(list)}`, owner, loadAll)).nodes;
  }

  async run(id: number): Promise<StoredRun | undefined> {
    return (await this.whole({ ...runList(this.services.methodVersions), where: [sql`t.id = owner.id`] }, { id }))[0];
  }

  async import(id: number): Promise<StoredImport | undefined> {
    return (await this.whole({ ...importList, where: [sql`t.id = owner.id`] }, { id }))[0];
  }

  async summary<Summary>(runId: number): Promise<Result<Summary>> {
    return { ...fromJson<Summary>((await this.batches.row('ResultSummary', { runId })).value), runId };
  }

  attributes(datasetId: number): Promise<StoredAttribute[]> {
    const loadAll = (ids: number[]): Promise<StoredAttribute[]> => loadAttributes(this.db, ids);
    return this.batches.loadGroup('attributes', datasetId, loadAll, (attribute) => attribute.datasetId);
  }

  /** Samples of a run's dataset. */
  async samples(runId: number, positions: readonly number[]): Promise<Sample[]> {
    const { datasetId } = await this.batches.row('Run', { id: runId });
    return pick(await this.batches.rows('Sample', { datasetId: datasetId! }, sql`position`), positions);
  }

  /** Each owner's page. Beyond one statement's worth, pages are read only when those before them have been used. */
  private pages<Node>(list: PagedList<Node>, owners: Owner[], paging: Paging): Promise<Page<Node>>[] {
    const { budget } = this;
    const read = async (some: Owner[], isFirst: boolean): Promise<Page<Node>[]> => {
      if (!isFirst) await budget.waves.turn();
      if (budget.refusal) return some.map(() => ({ nodes: [], hasNextPage: false, endCursor: null }));
      return budget.waves.during(readPages(this.db, list, some, paging));
    };
    return chunks(owners, Math.ceil(MAX_BATCH_ROWS / (paging.first + 1))).flatMap((some, index) => {
      const pages = read(some, index === 0);
      return some.map(async (_, position) => (await pages)[position]);
    });
  }
}

export type Result<Summary> = Summary & { runId: number };
