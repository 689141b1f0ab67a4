import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { asJson } from '../../terminal/argumentTypes.js';
import { printable, printJson } from '../../terminal/output.js';
import { requireReadableFile } from '../../terminal/requireReadableFile.js';
import { connect } from '../connect.js';
import type { StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

async function query(file: string, options: StoreOptions & { variables?: unknown; operation?: string }): Promise<void> {
  if (file !== '-') await requireReadableFile(file);
  const document = await text(file === '-' ? process.stdin : createReadStream(file));
  const connection = await connect(options);
  const answer = await connection.client.send(document, options.variables, options.operation);
  printJson(answer);
  for (const { message } of answer.errors ?? []) console.error(`Error: ${printable(message)}`);
  if (answer.errors) process.exitCode = 1;
  await connection.finishStarted();
}

export function addQueryCommand(program: Command): void {
  storeCommand(program, 'query <file>', 'send a GraphQL document (- for standard input) and print the JSON answer')
    .option('--variables <json>', 'its variables, or @FILE', asJson)
    .option('--operation <name>', 'which of its operations to run')
    .action(query);
}
