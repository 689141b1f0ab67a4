import type { Threads } from '../../base/Threads.js';

export interface SearchOptions {
  /** The most biclusters to return. */
  readonly count: number;
  readonly seed: number;
  /** Whether a bicluster may hold genes that mirror its pattern. */
  readonly inverted: boolean;
  /** With more than one, the matrix should be on shared memory. */
  readonly threads: Threads;
  readonly onProgress?: (fraction: number) => void;
}
