import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { type ErrorCode, OntomicsError } from '../OntomicsError.js';

const UPLOAD_CHUNK_BYTES = 2 ** 20;

export interface GraphQLAnswer<Data> {
  data?: Data;
  errors?: { message: string; extensions?: { code?: ErrorCode } }[];
}

function refuseErrors({ errors }: GraphQLAnswer<unknown>): void {
  if (errors) throw new OntomicsError(errors[0].extensions?.code ?? 'BAD_USER_INPUT', errors[0].message);
}

export async function requireReadableFile(path: string): Promise<void> {
  const problem = await access(path, constants.R_OK).then(
    async () => ((await stat(path)).isDirectory() ? 'it is a folder' : null),
    (error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? 'there is no such file' : error.message),
  );
  if (problem) throw new OntomicsError('BAD_FILE', `Cannot read ${path}: ${problem}.`);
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
  async upload(path: string): Promise<string> {
    const route = `/uploads?name=${encodeURIComponent(basename(path).slice(-200))}`;
    const answer = await this.post<GraphQLAnswer<never> & { id: string }>(
      route,
      'application/octet-stream',
      createReadStream(path, { highWaterMark: UPLOAD_CHUNK_BYTES }),
    );
    refuseErrors(answer);
    return answer.id;
  }

  private async post<Answer>(route: string, type: string, body: RequestInit['body']): Promise<Answer> {
    const headers = { 'content-type': type, ...(this.token && { authorization: `Bearer ${this.token}` }) };
    // Unless redirects are ruled out, fetch keeps a copy of all that it has sent.
    const options = { method: 'POST', headers, body, duplex: 'half', redirect: 'error', window: null } as const;
    const response = await fetch(this.url + route, options).catch((error: Error) => {
      const cause = error.cause as NodeJS.ErrnoException | undefined;
      throw new OntomicsError(
        'SETUP',
        `Cannot reach Ontomics at ${this.url}: ${cause?.code ?? cause?.message ?? error.message}.`,
      );
    });
    return (response.json() as Promise<Answer>).catch(() => {
      throw new OntomicsError('SETUP', `${this.url} did not answer as Ontomics does (HTTP ${response.status}).`);
    });
  }
}
