import { pipeline } from 'node:stream/promises';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { stringifyChunked } from '@discoveryjs/json-ext';
import type { Response } from 'express';

const PIECE_CHARACTERS = 2 ** 18;

export async function* piecesOf(answer: unknown): AsyncGenerator<string> {
  for (const piece of stringifyChunked(answer, { highWaterMark: PIECE_CHARACTERS })) {
    yield piece;
    await yieldToOthers();
  }
}

/** Has this answer streamed in place of the body that Apollo will send, which it would make in one long step. */
export function sendInPieces(response: Response, answer: unknown): void {
  response.send = () => {
    // It fails only if the client has left.
    pipeline(piecesOf(answer), response).catch(() => undefined);
    return response;
  };
}
