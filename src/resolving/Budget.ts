import { getHeapStatistics } from 'node:v8';
import type { GraphQLResolveInfo } from 'graphql';
import { OntomicsError } from '../base/OntomicsError.js';
import { readSettings } from '../base/settings.js';
import { diskFull } from '../store/databaseErrors.js';
import type { Disk } from '../store/disk/Disk.js';
import { Forecast } from './Forecast.js';
import { pastLimit } from './pastLimit.js';
import { sizeOfLeaf } from './sizeOfLeaf.js';
import { Waves } from './Waves.js';

/** A forecast is rough, so it ends only an answer that is headed far past the limit. */
const FORECAST_MARGIN = 3;
/** The rest is for writing the answer out, and for other requests. */
const MAX_HEAP_SHARE = 0.8;
const LARGE_VALUES = 100_000;
const MAX_SCANS = 20;
const MAX_DRAWINGS = 10;

/** Counts what one operation really resolves and starts. */
export class Budget {
  readonly waves = new Waves(() => this.lookAhead());
  /** Once it is set, lists come out empty, and it must be sent in place of the answer. */
  refusal: OntomicsError | null = null;
  private values = 0;
  private runs = 0;
  private scans = 0;
  private drawings = 0;
  private forecast = new Forecast();

  constructor(
    private readonly leaving: AbortSignal,
    private readonly disk: Disk,
  ) {}

  /** Whether more work would be wasted. */
  get isOver(): boolean {
    return this.refusal !== null || this.leaving.aborted;
  }

  /** Whether writing the answer out would keep others waiting. */
  get isLarge(): boolean {
    return this.values > LARGE_VALUES;
  }

  countRun(): void {
    // It would fail, and stay failed once there is room again.
    if (this.disk.isFull) throw diskFull();
    if (++this.runs <= readSettings().maxRunsPerRequest) return;
    throw pastLimit('maxRunsPerRequest', 'The most runs that one request may start is %. Send it again for the rest.');
  }

  /** For what holds all of a dataset's rows in memory, however few fields are asked of it. */
  countScan(): void {
    if (++this.scans <= MAX_SCANS) return;
    throw new OntomicsError('TOO_LARGE', `One request may resolve the rows of at most ${MAX_SCANS} datasets.`);
  }

  /** For listing a run's figures, which takes the requests of all its views. */
  countDrawing(): void {
    if (++this.drawings <= MAX_DRAWINGS) return;
    throw new OntomicsError('TOO_LARGE', `One request may list the figures of at most ${MAX_DRAWINGS} runs.`);
  }

  /** For a resolver that gathers many values itself. It takes them back before it returns them to be counted. */
  count(values: number): void {
    if ((this.values += values) > readSettings().maxValues) this.refuseAsTooLarge();
  }

  /** Counts what a resolver gave, and returns what GraphQL should go on with. */
  spend(value: unknown, info: GraphQLResolveInfo): unknown {
    if (value == null) return value;
    const isList = Array.isArray(value);
    const branch = info.fieldNodes[0].selectionSet && this.forecast.branchOf(info);
    const count = isList ? value.length : 1;
    const size = branch ? count * branch.width : sizeOfLeaf(value);
    this.count(size);
    if (isList && this.isOver) return [];
    if (!branch) return value;
    branch.objects += count;
    if (!isList || count === 0 || this.waves.admits(count * branch.reach)) return value;
    branch.waiting += count;
    return this.waves.turn(count * branch.reach).then((): unknown => {
      branch.waiting -= count;
      return this.isOver ? [] : value;
    });
  }

  /** For a subscription's next event. */
  renew(): void {
    this.values = 0;
    this.forecast = new Forecast();
    this.refusal = null;
  }

  private refuseAsTooLarge(): void {
    this.refusal ??= pastLimit('maxValues', 'The most values that an answer may hold is %. Ask for smaller pages.');
  }

  private lookAhead(): void {
    if (this.forecast.values() > FORECAST_MARGIN * readSettings().maxValues) this.refuseAsTooLarge();
    const heap = getHeapStatistics();
    if (heap.used_heap_size < MAX_HEAP_SHARE * heap.heap_size_limit) return;
    const message = 'The server is short of memory for so large an answer. Ask for smaller pages, or try again.';
    this.refusal ??= new OntomicsError('UNAVAILABLE', message);
  }
}
