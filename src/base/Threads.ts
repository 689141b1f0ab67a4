import { Piscina } from 'piscina';

/** A pure function of plain data, and the module that exports it under the function's own name. */
export interface Kernel<Input, Output> {
  module: string;
  compute: (input: Input) => Output;
  /** A buffer of the input that nothing else reads, so that it can move to the thread without a copy. */
  moved?: (input: Input) => ArrayBufferLike;
}

type Inputs<Input> = Iterable<Input> | AsyncIterable<Input>;

/** An idle thread is soon ended, because only that surely frees the shared memory that it has seen. */
const IDLE_MS = 2000;
const INPUTS_PER_THREAD = 2;
/** One pass over fewer takes less time than starting a thread, compiling its code and copying its output. */
const FEWEST_VALUES = 2 ** 20;

/** Spreads one run's work over the cores. Outputs come in the inputs' order, so the number of threads never shows. */
export class Threads {
  private readonly pool: Piscina | null;

  constructor(
    readonly count: number,
    idleMs = IDLE_MS,
  ) {
    this.pool = count > 1 ? new Piscina({ minThreads: 0, maxThreads: count, idleTimeout: idleMs }) : null;
  }

  /** The threads that one pass over so many values is worth. */
  forPass(values: number): Threads {
    return values < FEWEST_VALUES ? new Threads(1) : this;
  }

  /** Takes inputs only as threads come free, so that a stream is never held whole. */
  async map<Input, Output>(
    kernel: Kernel<Input, Output>,
    inputs: Inputs<Input>,
    onDone?: (input: Input) => void,
  ): Promise<Output[]> {
    const outputs: Output[] = [];
    const running = new Set<Promise<void>>();
    let next = 0;
    for await (const input of inputs) {
      const index = next++;
      const task: Promise<void> = this.run(kernel, input).then((output) => {
        outputs[index] = output;
        running.delete(task);
        onDone?.(input);
      });
      // A failed task stays in the set, and is thrown by the next wait on it.
      task.catch(() => undefined);
      running.add(task);
      if (running.size >= INPUTS_PER_THREAD * this.count) await Promise.race(running);
    }
    await Promise.all(running);
    return outputs;
  }

  /** Holds no outputs either. A slow input delays all that follow it, so they should be equal work. */
  async *stream<Input, Output>(kernel: Kernel<Input, Output>, inputs: Inputs<Input>): AsyncGenerator<Output> {
    const running: Promise<Output>[] = [];
    for await (const input of inputs) {
      const task = this.run(kernel, input);
      // A failure is thrown in its turn.
      task.catch(() => undefined);
      if (running.push(task) > INPUTS_PER_THREAD * this.count) yield await running.shift()!;
    }
    for (const task of running) yield await task;
  }

  async run<Input, Output>({ module, compute, moved }: Kernel<Input, Output>, input: Input): Promise<Output> {
    if (!this.pool) return compute(input);
    const transferList = moved ? [moved(input) as ArrayBuffer] : [];
    return (await this.pool.run(input, { filename: module, name: compute.name, transferList })) as Output;
  }
}

let sideThreads: Threads | undefined;

/** For the API's process, which must keep answering. Work that is sure to be brief is not worth starting a thread. */
export async function runAside<Input, Output>(
  kernel: Kernel<Input, Output>,
  input: Input,
  { isBrief }: { isBrief: boolean },
): Promise<Output> {
  return isBrief ? kernel.compute(input) : await (sideThreads ??= new Threads(2)).run(kernel, input);
}
