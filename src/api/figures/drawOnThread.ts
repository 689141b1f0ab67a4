import { MessageChannel } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { logFault } from '../../base/log.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { answerQuestion, type Asker } from './answerQuestion.js';
import type { FigureAnswer, FigureJob, ListedFigure, Question } from './figureThread.js';

export const FIGURE_FORMATS = ['SVG', 'PNG'] as const;
export type FigureFormat = (typeof FIGURE_FORMATS)[number];

/** WebAssembly gives no memory back, so a thread ends soon after its last figure. */
const IDLE_MS = 30_000;

type Page = Pick<FigureJob, 'runId' | 'choices'>;

let threads: Piscina | undefined;

function startThreads(): Piscina {
  const filename = new URL('./figureThread.js', import.meta.url).href;
  const pool = new Piscina({ filename, minThreads: 0, maxThreads: 2, idleTimeout: IDLE_MS });
  // Without a listener, a thread that fails between jobs would end the server.
  pool.on('error', (error) => logFault('A thread that draws figures failed', error));
  return pool;
}

/** The thread renders and draws, and is a client of this one for its data. It is ended if the caller leaves. */
async function doOnThread(job: Omit<FigureJob, 'port'>, asker: Asker): Promise<unknown> {
  threads ??= startThreads();
  const { port1: port, port2: questions } = new MessageChannel();
  questions.on('message', ({ request, reply }: Question) => {
    void answerQuestion(request, asker).then((answer) => reply.postMessage(answer));
  });
  try {
    const options = { transferList: [port], signal: asker.context.signal };
    const answer = (await threads.run({ ...job, port } satisfies FigureJob, options)) as FigureAnswer;
    if ('code' in answer) throw new OntomicsError(answer.code, answer.message);
    return answer.output;
  } catch (error) {
    throw asker.context.signal.aborted ? new OntomicsError('UNAVAILABLE', 'The client has left.') : error;
  } finally {
    questions.close();
  }
}

export async function listFigures(page: Page, asker: Asker): Promise<ListedFigure[]> {
  return (await doOnThread(page, asker)) as ListedFigure[];
}

export async function drawFigure(
  { name, format, ...page }: Page & { name: string; format: FigureFormat },
  asker: Asker,
): Promise<Buffer> {
  return Buffer.from((await doOnThread({ ...page, wanted: { name, format } }, asker)) as Uint8Array);
}
