import { Piscina } from 'piscina';

/** A pure function of plain data, and the module that exports it under the function's own name. */
export interface Kernel<Input, Output> {
  module: string;
  compute: (input: Input) => Output;
}

/** An idle thread is soon ended, because only that surely frees the shared memory that it has seen. */
const IDLE_MS = 2000;

/** Spreads one run's work over the cores. Outputs come in the inputs' order, so the number of threads never shows. */
export class Threads {
  private readonly pool: Piscina | null;

  constructor(readonly count: number) {
    this.pool = count > 1 ? new Piscina({ minThreads: 0, maxThreads: count, idleTimeout: IDLE_MS }) : null;
  }

  /** Takes inputs only as threads come free, so that a stream is never held whole. */
  async map<Input, Output>(
    { module, compute }: Kernel<Input, Output>,
    inputs: Iterable<Input> | AsyncIterable<Input>,
    onDone?: (input: Input) => void,
  ): Promise<Output[]> {
    const outputs: Output[] = [];
    const running = new Set<Promise<void>>();
    let next = 0;
    for await (const input of inputs) {
      const index = next++;
      const output = this.pool?.run(input, { filename: module, name: compute.name }) ?? Promise.resolve(compute(input));
      const task: Promise<void> = output.then((value: Output) => {
        outputs[index] = value;
        running.delete(task);
        onDone?.(input);
      });
      // A failed task stays in the set, and is thrown by the next wait on it.
      task.catch(() => undefined);
      running.add(task);
      if (running.size >= 2 * this.count) await Promise.race(running);
    }
    await Promise.all(running);
    return outputs;
  }
}
