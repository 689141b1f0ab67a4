import { once } from 'node:events';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { type Request, type Response, Router } from 'express';
import { OntomicsError } from '../../base/OntomicsError.js';
import type { FileContent } from '../../downloads/Download.js';
import type { DownloadFormat } from '../../generated/graphql.js';
import type { Context } from '../../resolving/Context.js';
import { drawFigure, FIGURE_FORMATS, type FigureFormat } from '../figures/drawOnThread.js';
import { describeError, excuseFaults } from '../presentError.js';
import { schema } from '../schema.js';
import { type DownloadRequest, findDownload, requireOwner } from './findDownload.js';
import { writeOnThread } from './writeOnThread.js';

const MEDIA_TYPES: Record<DownloadFormat, string> = {
  TSV: 'text/tab-separated-values; charset=utf-8',
  CSV: 'text/csv; charset=utf-8',
  XLSX: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  GCT: 'text/plain; charset=utf-8',
  R: 'text/plain; charset=utf-8',
  GMT: 'text/plain; charset=utf-8',
  SVG: 'image/svg+xml; charset=utf-8',
  PNG: 'image/png',
};
/** A browser that is made to show an SVG takes it for a page of this server. */
const FIGURE_POLICY = "default-src 'none'; img-src data:; sandbox";
/** A client that takes nothing for this long is cut off. */
const PATIENCE_MS = 5 * 60 * 1000;
/** With the rest, under the 255 bytes that file systems allow a name. */
const STEM_BYTES = 200;

/** Only letters, digits and hyphens are left of a user's name, so it is harmless in a header, a path and a shell. */
function fileNameOf(stem: string, name: string, format: DownloadFormat): string {
  const words =
    Buffer.from(stem)
      .subarray(-STEM_BYTES)
      .toString()
      .match(/[\p{L}\p{N}_]+/gu) ?? [];
  return `${[...words, name].join('-')}.${format.toLowerCase()}`;
}

/** The headers wait for the first piece, so that what fails early is an ordinary error. */
async function send(content: FileContent, response: Response, start: () => void, signal: AbortSignal): Promise<void> {
  for await (const piece of content) {
    if (!response.headersSent) start();
    // A fast reader never makes this wait, and other requests must still have their turn.
    await yieldToOthers();
    if (response.write(piece)) continue;
    const cutOff = setTimeout(() => response.socket?.resetAndDestroy(), PATIENCE_MS);
    await once(response, 'drain', { signal }).finally(() => clearTimeout(cutOff));
  }
  if (!response.headersSent) start();
  response.end();
}

/** Only drawing a figure tells whether the run has it, so it is drawn for a HEAD request too. */
async function serveFigure(
  context: Context,
  format: FigureFormat,
  { params: { owner, name }, url }: Request<DownloadRequest>,
  response: Response,
): Promise<void> {
  const { stem } = await requireOwner(context.db, owner);
  if (!owner.startsWith('run_'))
    throw new OntomicsError('NOT_FOUND', `Only runs have figures, and "${owner}" is none.`);
  const choices = new URL(url, 'http://localhost').search;
  const file = await drawFigure({ runId: owner, choices, name, format }, { schema, context });
  response.attachment(fileNameOf(stem, name, format));
  response.set({ 'content-type': MEDIA_TYPES[format], 'content-security-policy': FIGURE_POLICY }).send(file);
}

async function serve(context: Context, request: Request<DownloadRequest>, response: Response): Promise<void> {
  const { store, signal } = context;
  const wanted = request.params;
  const figureFormat = FIGURE_FORMATS.find((format) => format === wanted.ending.toUpperCase());
  if (figureFormat) return serveFigure(context, figureFormat, request, response);
  const { download, format, stem } = await findDownload(store.db, wanted);
  const start = (): void => {
    response.attachment(fileNameOf(stem, download.name, format));
    response.set('content-type', MEDIA_TYPES[format]);
  };
  if (request.method === 'HEAD') {
    start();
    return void response.end();
  }
  const content = download.computed ? writeOnThread(store, wanted, signal) : await download.write(store, format);
  await send(content, response, start, signal);
}

/** Serves /OWNER/NAME.FORMAT. */
export function exportRoutes(contextOf: (request: Request, response: Response) => Context): Router {
  const router = Router();
  router.get('/:owner/:name.:ending', async (request, response) => {
    const context = contextOf(request, response);
    try {
      await serve(context, request, response);
    } catch (error) {
      if (context.signal.aborted) return;
      await excuseFaults([error], context);
      if (!response.headersSent) throw error;
      describeError(error);
      // Under HTTP/1.0, which proxies use, an orderly close would pass for the end of the file.
      response.socket?.resetAndDestroy();
    }
  });
  router.use(() => {
    throw new OntomicsError('NOT_FOUND', 'A download is at /exports/ID/NAME.FORMAT; `downloads { url }` lists them.');
  });
  return router;
}
