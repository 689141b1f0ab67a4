import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../base/packageFiles.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { ScratchFile } from '../ScratchFile.js';
import { readBytes } from '../text/readBytes.js';

/** A group has `keys`; a dataset has a `shape`, and `fields` if it holds records. */
export interface Hdf5Node {
  attributes: Record<string, unknown>;
  keys?: string[];
  shape?: number[];
  chunks?: number[] | null;
  fields?: string[];
}

export type Hdf5Column = Float64Array | string[];
export type Hdf5Request =
  | { path: string; attributes: string[] }
  | { path: string; ranges: [number, number][]; field?: string; asText: boolean };
export type Hdf5Answer = { result: Hdf5Node | Hdf5Column | null } | { failure: string };

/** No piece takes this long, but the HDF5 library loops for ever on some damaged files. */
const PATIENCE_MS = 60_000;
const WRITE_AGAIN = 'Copy it again, or write it again with adata.write_h5ad(path, compression="gzip").';

/** An HDF5 file, read on a thread of its own, which takes the library's memory and any damage to it along when it ends. */
export class Hdf5File {
  private constructor(
    readonly file: InputFile,
    private readonly thread: Worker,
  ) {}

  /** HDF5 is read out of order, so the file is first copied to a scratch file. */
  static async with<Result>(file: InputFile, work: (hdf5: Hdf5File) => Promise<Result>): Promise<Result> {
    const scratch = new ScratchFile();
    let thread: Worker | undefined;
    try {
      for await (const chunk of readBytes(file)) scratch.append(chunk);
      const workerData = { descriptor: scratch.descriptor, size: scratch.size };
      // The library prints its diagnostics, which are not for the server's log.
      thread = new Worker(packagePath('dist/formats/hdf5/hdf5Thread.js'), { workerData, stdout: true, stderr: true });
      return await work(new Hdf5File(file, thread));
    } finally {
      await thread?.terminate();
      scratch.close();
    }
  }

  /** What is at a path, with those of these attributes that it has; null if nothing is. */
  describe(path: string, ...attributes: string[]): Promise<Hdf5Node | null> {
    return this.ask({ path, attributes });
  }

  /** The length of the one-dimensional dataset at a path. */
  async lengthOf(path: string): Promise<number> {
    const shape = (await this.describe(path))?.shape;
    if (shape?.length !== 1) throw this.damaged(`it lacks the list "${path}"`);
    return shape[0];
  }

  /** A block of a dataset in row-major order. `ranges` has a start and an end for each dimension. */
  numbers(path: string, ...ranges: [number, number][]): Promise<Float64Array> {
    return this.ask({ path, ranges, asText: false });
  }

  /** A whole list that must have `length` entries, or one field of its records. */
  async texts(path: string, length: number, field?: string): Promise<string[]> {
    if ((await this.lengthOf(path)) !== length) throw this.damaged(`"${path}" does not have ${length} entries`);
    return length === 0 ? [] : this.ask({ path, ranges: [[0, length]], field, asText: true });
  }

  damaged(reason: string): FormatError {
    return new FormatError(this.file, `The HDF5 file cannot be read: ${reason}. ${WRITE_AGAIN}`);
  }

  private async ask<Result>(request: Hdf5Request): Promise<Result> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    this.thread.postMessage(request);
    const [answer] = (await once(this.thread, 'message', { signal }).catch((error: NodeJS.ErrnoException) => {
      if (signal.aborted || error.code === 'ERR_WORKER_OUT_OF_MEMORY') return [{ failure: '' }];
      throw error;
    })) as [Hdf5Answer];
    if ('result' in answer) return answer.result as Result;
    throw this.damaged(explain(answer.failure));
  }
}

/** The reading thread's own messages start with a quoted name; the library's are a stack of its functions. */
function explain(failure: string): string {
  if (failure.startsWith('"')) return failure.replace(/[^ -~]/g, '').slice(0, 200);
  if (/truncated file/.test(failure)) return 'it was cut short';
  if (/external raw data/.test(failure)) return 'it refers to data outside the file';
  return 'it is damaged';
}
