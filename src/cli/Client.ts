import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import type { Readable } from 'node:stream';
import { Agent, type Dispatcher, request } from 'undici';
import { type ErrorCode, OntomicsError } from '../base/OntomicsError.js';

const UPLOAD_CHUNK_BYTES = 2 ** 20;
/** By default an answer may take five minutes, but an upload on a slow line or a large matrix takes longer. */
const PATIENT = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

export interface GraphQLAnswer<Data> {
  data?: Data;
  errors?: { message: string; extensions?: { code?: ErrorCode } }[];
}

function refuseErrors({ errors }: GraphQLAnswer<unknown>): void {
  if (errors) throw new OntomicsError(errors[0].extensions?.code ?? 'BAD_USER_INPUT', errors[0].message);
}

async function* whole(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    yield* bytes;
  } catch {
    const causes = "The connection was lost, the data was deleted, or the server's log says why";
    throw new OntomicsError('SETUP', `The download broke off before its end. ${causes}.`);
  }
}

/** Talks to an Ontomics server over HTTP, as any other program would. */
export class Client {
  private readonly url: string;

  constructor(
    url: string,
    private readonly token?: string,
  ) {
    this.url = url.replace(/(\/graphql)?\/*$/, '');
  }

  /** The whole answer, errors included. */
  send<Data>(query: string, variables?: unknown, operationName?: string): Promise<GraphQLAnswer<Data>> {
    return this.post('/graphql', 'application/json', JSON.stringify({ query, variables, operationName }));
  }

  /** The answer's data; its first error is thrown. */
  async request<Data>(query: string, variables?: object): Promise<Data> {
    const answer = await this.send<Data>(query, variables);
    refuseErrors(answer);
    return answer.data!;
  }

  /** Streams a file to the server and returns the upload's id. */
  async upload(path: string, name = basename(path)): Promise<string> {
    const route = `/uploads?name=${encodeURIComponent(name.slice(-200).replace(/^\p{Surrogate}/u, ''))}`;
    const answer = await this.post<GraphQLAnswer<never> & { id: string }>(
      route,
      'application/octet-stream',
      createReadStream(path, { highWaterMark: UPLOAD_CHUNK_BYTES }),
    );
    refuseErrors(answer);
    return answer.id;
  }

  /** The bytes at a download's `url`. They end in an error unless they are whole. */
  async download(route: string): Promise<AsyncIterable<Buffer>> {
    const response = await this.call(route, { method: 'GET' });
    if (response.statusCode !== 200) {
      refuseErrors(await this.readAnswer(response));
      throw this.strangeAnswer(response);
    }
    return whole(response.body);
  }

  private async post<Answer>(route: string, type: string, body: string | Readable): Promise<Answer> {
    return this.readAnswer(await this.call(route, { method: 'POST', headers: { 'content-type': type }, body }));
  }

  private call(
    route: string,
    options: { method: string; headers?: Record<string, string>; body?: string | Readable },
  ): Promise<Dispatcher.ResponseData> {
    const headers = { ...options.headers, ...(this.token && { authorization: `Bearer ${this.token}` }) };
    return request(this.url + route, { ...options, headers, dispatcher: PATIENT }).catch(
      (error: NodeJS.ErrnoException) => {
        const cause = error.code?.startsWith('E') ? error.code : error.message;
        throw new OntomicsError('SETUP', `Cannot reach Ontomics at ${this.url}: ${cause}.`);
      },
    );
  }

  private readAnswer<Answer>(response: Dispatcher.ResponseData): Promise<Answer> {
    return (response.body.json() as Promise<Answer>).catch(() => {
      throw this.strangeAnswer(response);
    });
  }

  private strangeAnswer({ statusCode }: Dispatcher.ResponseData): OntomicsError {
    return new OntomicsError('SETUP', `${this.url} did not answer as Ontomics does (HTTP ${statusCode}).`);
  }
}
