// Reads one HDF5 file for the thread that started this one.
import { readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
// The build for browsers, whose file system is in memory: a file that links to others cannot reach the machine's.
import h5wasm, { type Dataset, type Group } from 'h5wasm';
import { MAX_HDF5_PIECE_BYTES } from '../limits.js';
import type { Hdf5Answer, Hdf5Column, Hdf5Node, Hdf5Request } from './Hdf5File.js';

interface MemoryFile {
  usedBytes: number;
  stream_ops: object;
}

/** HDF5 keeps the numbers below this for the filters that it has built in. */
const FIRST_PLUGIN_FILTER = 256;

const { descriptor, size } = workerData as { descriptor: number; size: number };
const library = await h5wasm.ready;
library.activate_throwing_error_handler();

// The only file in that file system takes its bytes from the scratch file as they are needed.
library.FS.writeFile('/data', '');
const node = library.FS.lookupPath('/data', {}).node as unknown as MemoryFile;
node.usedBytes = size;
node.stream_ops = {
  ...node.stream_ops,
  read: (_stream: unknown, target: Int8Array, offset: number, length: number, position: number) =>
    readSync(descriptor, target, offset, length, position),
};
let root: Group | undefined;

/** Step by step, since asking for a path through an absent group is an error. */
function find(path: string): Dataset | Group | null {
  let entity: Dataset | Group = (root ??= new h5wasm.File('/data', 'r'));
  for (const name of path.split('/').filter(Boolean)) {
    if (!(entity instanceof h5wasm.Group) || !entity.keys().includes(name)) return null;
    const child: unknown = entity.get(name);
    const isHere =
      child instanceof h5wasm.Group || (child instanceof h5wasm.Dataset && !child.metadata.virtual_sources);
    if (!isHere) throw new Error(`"${name}" refers to data outside the file`);
    entity = child;
  }
  return entity;
}

function describe(path: string, attributeNames: string[]): Hdf5Node | null {
  const entity = find(path);
  if (!entity) return null;
  const { attrs } = entity;
  const present = attributeNames.filter((name) => name in attrs);
  const attributes = Object.fromEntries(present.map((name) => [name, attrs[name].json_value]));
  if (entity instanceof h5wasm.Group) return { attributes, keys: entity.keys() };
  const { shape, chunks, compound_type } = entity.metadata;
  return { attributes, shape: shape ?? [], chunks, fields: compound_type?.members.map(({ name }) => name) };
}

/** The shortest decimal that a 32-bit float stands for. */
function singleAsText(value: number): string {
  const digits = [6, 7, 8].find((count) => Math.fround(Number(value.toPrecision(count))) === value) ?? 9;
  return String(Number(value.toPrecision(digits)));
}

function read(path: string, ranges: [number, number][], field: string | undefined, asText: boolean): Hdf5Column {
  const dataset = find(path) as Dataset;
  const { chunks, compound_type, size } = dataset.metadata;
  const product = (lengths: number[]): number => lengths.reduce((total, length) => total * length, size);
  if (Math.max(product(chunks ?? []), product(ranges.map(([from, to]) => to - from))) > MAX_HDF5_PIECE_BYTES) {
    throw new Error(`"${path}" is stored in pieces above the limit of ${MAX_HDF5_PIECE_BYTES / 2 ** 20} MiB`);
  }
  const foreign = dataset.filters.find(({ id }) => id >= FIRST_PLUGIN_FILTER);
  if (foreign) throw new Error(`"${path}" is compressed with ${foreign.name || 'a plugin'}, and only gzip is read`);
  const member = compound_type?.members.findIndex(({ name }) => name === field) ?? -1;
  const type = compound_type?.members[member] ?? dataset.metadata;
  const slice = dataset.slice(ranges) as unknown[];
  const values = member < 0 ? slice : slice.map((record) => (record as unknown[])[member]);
  if (!asText) {
    if (typeof values[0] === 'string') throw new Error(`"${path}" holds text in place of numbers`);
    return typeof values[0] === 'bigint' ? Float64Array.from(values, Number) : new Float64Array(values as number[]);
  }
  const isSingle = type.type === library.H5T_class_t.H5T_FLOAT.value && type.size === 4;
  const names = new Map(Object.entries(type.enum_type?.members ?? {}).map(([name, value]) => [value, name]));
  // Damaged bytes can decode to what is not Unicode, which the way through a buffer replaces.
  return Array.from(values, (value) =>
    isSingle ? singleAsText(value as number) : (names.get(value as number) ?? Buffer.from(String(value)).toString()),
  );
}

parentPort!.on('message', (request: Hdf5Request) => {
  let answer: Hdf5Answer;
  try {
    const { path } = request;
    const result =
      'ranges' in request
        ? read(path, request.ranges, request.field, request.asText)
        : describe(path, request.attributes);
    answer = { result };
  } catch (error) {
    answer = { failure: error instanceof Error ? error.message : '' };
  }
  parentPort!.postMessage(answer);
});
