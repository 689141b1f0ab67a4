import type { Progress } from '../base/Progress.js';
import type { Threads } from '../base/Threads.js';
import type { StoredAttribute } from '../catalog/samples/SampleTable.js';
import type {
  AnnotationSet,
  Collection,
  Dataset,
  ImportedResults,
  Ontology,
  Orthologues,
} from '../generated/prisma/client.js';
import type { Database, Store } from '../store/Store.js';
import type { Cost } from './requireFeasible.js';

export interface RunContext {
  store: Store;
  threads: Threads;
  runId: number;
  /** The ids of the runs that it rests on, by role. All have succeeded. */
  stages: Record<string, number>;
  progress: Progress;
}

/** Writes a result, in the transaction that also ends its run. */
export type SaveResult = (db: Database) => Promise<void>;

/** Something imported, as it was when a run was planned. */
export type Source =
  | ({ kind: 'DATASET' } & Dataset)
  | ({ kind: 'ANNOTATIONS' } & AnnotationSet)
  | ({ kind: 'COLLECTION' } & Collection)
  | ({ kind: 'RESULTS' } & ImportedResults)
  | ({ kind: 'ORTHOLOGUES' } & Orthologues);

/** A validated request for an analysis. */
export interface RunRequest<Plan = unknown> {
  analysis: { name: string; version: number };
  /** The input as it was given, with its automatic choices left open. By default `input`. */
  asked?: object;
  /** The input as the API takes it, with every default resolved and unordered lists sorted. */
  input: object;
  /** Plain data: all that `compute` needs besides what never changes. The run's key is made from it. */
  plan: Plan;
  seed: number | null;
  /** The two that it is listed under. */
  dataset: Dataset | null;
  annotationSet: AnnotationSet | null;
  /** Whatever else it reads itself, such as further datasets. Deleting any of it deletes the run. */
  alsoReads?: Source[];
  /** The sample attributes that the plan was made from. */
  attributes: StoredAttribute[];
  /** What it rests on, by role: requests to share with other runs, or the id of a run that has succeeded. */
  stages: Record<string, RunRequest | number>;
  /** Without its stages. */
  cost: Cost;
  /** Checks too slow to repeat for a stored run. They are made before one is created. */
  check?: () => Promise<void>;
}

/** What a run read, as its methods paragraph names it. */
export interface DescribedSources {
  dataset: Dataset | null;
  annotationSet: (AnnotationSet & { ontology: Ontology }) | null;
  /** The paragraphs of its stages, by role. */
  stages: Record<string, string>;
}

export interface Analysis<Input, Plan> {
  name: string;
  /** Raised by any change to its results. */
  version: number;
  /** Runs in the API's process, on a thread if the dataset is large: validates, and reads nothing large. */
  request(db: Database, input: Input): Promise<RunRequest<Plan>>;
  /** Runs on a worker's thread. */
  compute(plan: Plan, context: RunContext): Promise<SaveResult>;
  /** The sentences of its methods paragraph, from the summary that it stored. */
  describe(plan: Plan, summary: never, sources: DescribedSources): (string | false | null)[];
}

/** A run's work in parts that any workers may do. All of it is data that `v8.serialize` takes. */
export interface Division<Shared, Part, Kept> {
  /** What every part reads. */
  shared: Shared;
  parts: { input: Part; cost: Pick<Cost, 'seconds' | 'bytes'> }[];
  /** What is needed to combine their outputs. */
  kept: Kept;
}

/** An analysis whose run holds no worker while its parts are computed. Each step runs on some worker's thread. */
export interface DividedAnalysis<
  Input,
  Plan,
  Shared = unknown,
  Part = unknown,
  Kept = unknown,
  Output = unknown,
> extends Omit<Analysis<Input, Plan>, 'compute'> {
  divide(plan: Plan, context: RunContext): Promise<Division<Shared, Part, Kept>>;
  computePart(plan: Plan, part: { shared: Shared; input: Part }, context: RunContext): Promise<Output>;
  combine(plan: Plan, done: { kept: Kept; outputs: Output[] }, context: RunContext): Promise<SaveResult>;
}
