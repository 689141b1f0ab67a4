import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Presets, SingleBar } from 'cli-progress';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { OntomicsError } from '../../base/OntomicsError.js';
import { PROGRAM_VERSION } from '../../base/packageFiles.js';
import { counted } from '../../base/wording.js';
import { saveWhole } from '../saveWhole.js';

/** The pause before each further try. */
const PAUSES_MS = [500, 3000];
const SILENCE_MS = 120_000;
const LONGEST_PAUSE_MS = 300_000;
const WEB_PAGE = /^\s*<(!doctype html|html|head|body|script)\b/i;

/** The pause that a Retry-After header asks for, which it gives in seconds or as a date. */
function pauseAskedBy({ headers }: Response): number {
  const value = headers.get('retry-after') ?? '';
  return (/^\d+$/.test(value) ? 1000 * Number(value) : Date.parse(value) - Date.now()) || 0;
}

async function* withProgress({ body, headers }: Response, name: string): AsyncGenerator<Uint8Array> {
  const total = headers.has('content-encoding') ? 0 : Number(headers.get('content-length'));
  const format = `${total ? '{bar} {percentage}%  ' : ''}{megabytes} MB of {name}`;
  const bar = new SingleBar({ format, clearOnComplete: true }, Presets.shades_classic);
  bar.start(total || Infinity, 0, { name, megabytes: 0 });
  let size = 0;
  try {
    for await (const piece of (body ?? []) as AsyncIterable<Uint8Array>) {
      size += piece.length;
      bar.update(size, { megabytes: (size / 1e6).toFixed(1) });
      yield piece;
    }
  } finally {
    bar.stop();
  }
}

/** What went wrong on the way, or null if the fault is this machine's own, such as a full disk. */
function networkCause(error: unknown): string | null {
  if (!(error instanceof TypeError)) return null;
  if (error.message === 'terminated') return 'the connection was cut';
  const cause = error.cause as NodeJS.ErrnoException | undefined;
  return cause?.message || cause?.code || error.message;
}

/** Gets public files, following redirects and the usual proxy variables. A mirror has each under its host's name. */
export class Downloader {
  private readonly dispatcher = new EnvHttpProxyAgent({ headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS });

  constructor(
    private readonly folder: string,
    private readonly mirror?: string,
  ) {}

  /** A short page, or null if there is none. */
  text(url: string): Promise<string | null> {
    return this.get(url, (response) => response.text());
  }

  /** Saves a file under this name and returns its path, or null if there is none. */
  file(url: string, name: string): Promise<string | null> {
    const path = join(this.folder, name);
    return this.get(url, async (response) => {
      console.error(`Downloading ${this.located(url)} …`);
      const page = this.webPage(url, name);
      if (response.headers.get('content-type')?.startsWith('text/html')) {
        await response.body?.cancel();
        throw page;
      }
      async function* data(): AsyncGenerator<Uint8Array> {
        let isFirst = true;
        for await (const piece of withProgress(response, name)) {
          if (isFirst && WEB_PAGE.test(Buffer.from(piece.subarray(0, 512)).toString())) throw page;
          isFirst = false;
          yield piece;
        }
      }
      await saveWhole(data(), path);
      return path;
    });
  }

  /** The same for a file that must exist. `lacking` says what its absence means. */
  async requiredFile(url: string, name: string, lacking: string): Promise<string> {
    const path = await this.file(url, name);
    if (path === null) throw this.absent(lacking, url);
    return path;
  }

  absent(lacking: string, url: string): OntomicsError {
    return new OntomicsError('NOT_FOUND', `${lacking}: nothing is served at ${this.located(url)}.`);
  }

  webPage(url: string, wanted: string): OntomicsError {
    return new OntomicsError(
      'BAD_FILE',
      `${this.located(url)} answered with a web page in place of ${wanted}. The site may be asking for a CAPTCHA or ` +
        'a login. Open the address in a browser, and give the file that you get to `ontomics import`.',
    );
  }

  private located(url: string): string {
    return this.mirror ? url.replace('https:/', () => this.mirror!.replace(/\/+$/, '')) : url;
  }

  private async get<Read>(url: string, read: (response: Response) => Promise<Read>): Promise<Read | null> {
    const options = { dispatcher: this.dispatcher, headers: { 'user-agent': `ontomics/${PROGRAM_VERSION}` } };
    for (let tries = 0; ; tries++) {
      let cause: string | null;
      let mayPass = true;
      let askedPause = 0;
      try {
        const response = await fetch(this.located(url), options);
        if (response.ok) return await read(response);
        await response.body?.cancel();
        if (response.status === 404) return null;
        cause = `HTTP ${response.status}`;
        mayPass = response.status >= 500 || response.status === 429;
        askedPause = pauseAskedBy(response);
      } catch (error) {
        cause = networkCause(error);
        if (cause === null) throw error;
      }
      const failure = `Cannot download ${this.located(url)}: ${cause}.`;
      const seconds = counted(Math.ceil(askedPause / 1000), 'second');
      const request = askedPause > 0 ? ` The server asks for a pause of ${seconds}.` : '';
      if (!mayPass || tries === PAUSES_MS.length || askedPause > LONGEST_PAUSE_MS) {
        throw new OntomicsError('SETUP', failure + request);
      }
      console.error(`${failure}${request} Trying again.`);
      await setTimeout(Math.max(PAUSES_MS[tries], askedPause));
    }
  }
}
