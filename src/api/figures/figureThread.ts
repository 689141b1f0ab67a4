import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { type ErrorCode, OntomicsError } from '../../base/OntomicsError.js';
import { packagePath } from '../../base/packageFiles.js';
import { requireRange } from '../../base/requireInput.js';
import { unknownName } from '../../base/wording.js';
import { type PlainError, toPlainError } from '../../store/databaseErrors.js';
import { fonts, rasterize } from './rasterize.js';

const WIDTH = { least: 560, usual: 720, most: 2000 };

export interface FigureJob {
  /** The public id of a run that has succeeded. */
  runId: string;
  /** As after the `?` of the dashboard's address. */
  choices: string;
  /** Without it, the figures are listed. */
  wanted?: { name: string; format: 'SVG' | 'PNG' };
  /** Takes each `Question` to the API. */
  port: MessagePort;
}

export interface Question {
  request: string;
  reply: MessagePort;
}

export interface ListedFigure {
  name: string;
  title: string;
  /** Its address names its view, so that no other has to be rendered for it. */
  file: { name: string; search: string };
}

export type FigureAnswer = { output: ListedFigure[] | Uint8Array } | PlainError;

interface Figure {
  name: string;
  title: string;
  view: string | null;
  toSvg: (width: number) => string;
}

/** Built from src/web/figures, which knows only the API, as the dashboard does. */
interface Views {
  setUp: (font: Uint8Array) => void;
  figuresOf: (runId: string, choices: URLSearchParams, ask: (body: string) => Promise<string>) => AsyncIterable<Figure>;
}

let loaded: Promise<Views> | undefined;

/** Within a job, since a pool leaves its jobs waiting if a thread fails to start. */
async function loadViews(): Promise<Views> {
  const views = (await import(pathToFileURL(packagePath('dist/web/figures/main.js')).href)) as Views;
  views.setUp(fonts()[0]);
  return views;
}

async function ask(port: MessagePort, request: string): Promise<string> {
  const { port1: reply, port2: answers } = new MessageChannel();
  port.postMessage({ request, reply } satisfies Question, [reply]);
  const [answer] = (await once(answers, 'message')) as [string];
  answers.close();
  return answer;
}

async function listOrDraw({ runId, wanted, port, ...job }: FigureJob): Promise<ListedFigure[] | Uint8Array> {
  const choices = new URLSearchParams(job.choices);
  const width = requireRange('width', Number(choices.get('width') ?? WIDTH.usual), WIDTH.least, WIDTH.most);
  const views = await (loaded ??= loadViews());
  const listed: ListedFigure[] = [];
  for await (const figure of views.figuresOf(runId, choices, (request) => ask(port, request))) {
    const { title, view } = figure;
    const name = listed.some((other) => other.name === figure.name) ? `${view}-${figure.name}` : figure.name;
    if (name === wanted?.name) {
      const source = figure.toSvg(width);
      return wanted.format === 'PNG' ? rasterize(source) : new TextEncoder().encode(source);
    }
    const search = String(new URLSearchParams({ ...Object.fromEntries(choices), ...(view && { view }) }));
    listed.push({ name, title, file: { name: figure.name, search: search && `?${search}` } });
  }
  const names = listed.map(({ name }) => name);
  if (wanted) throw unknownName(`figure of ${runId} named`, wanted.name, names, 'NOT_FOUND');
  return listed;
}

export default async function doJob(job: FigureJob): Promise<FigureAnswer> {
  try {
    return { output: await listOrDraw(job) };
  } catch (error) {
    // What the API refused a view is passed on as it is.
    const [refusal] =
      (error as { graphQLErrors?: { message: string; extensions: { code: ErrorCode } }[] }).graphQLErrors ?? [];
    return toPlainError(refusal ? new OntomicsError(refusal.extensions.code, refusal.message) : error);
  }
}
