#!/usr/bin/env node
import { constants } from 'node:os';
import { Command } from 'commander';
import { OntomicsError } from '../base/OntomicsError.js';
import { PROGRAM_VERSION } from '../base/packageFiles.js';
import { readGeneListOptions } from '../terminal/geneListArgument.js';
import { printable } from '../terminal/output.js';
import { cleanup } from './Cleanup.js';
import { addBackupCommands } from './commands/backup.js';
import { addDeleteCommands } from './commands/delete.js';
import { addEditCommands } from './commands/edit.js';
import { addExportCommands } from './commands/export.js';
import { addFetchCommands } from './commands/fetch.js';
import { addImportCommands } from './commands/import.js';
import { addListCommands } from './commands/list.js';
import { addLookUpCommands } from './commands/lookUp.js';
import { addQueryCommand } from './commands/query.js';
import { addRunCommands } from './commands/run.js';
import { addServeCommand } from './commands/serve.js';
import { addSimilarCommand } from './commands/similar.js';
import { addTokenCommands } from './commands/token.js';
import { addWorkerCommand } from './commands/worker.js';

const program = new Command('ontomics')
  .description('Gene expression read through the Gene Ontology')
  .version(PROGRAM_VERSION);
addServeCommand(program);
addImportCommands(program);
addQueryCommand(program);
addRunCommands(program);
addSimilarCommand(program);
addListCommands(program);
addEditCommands(program);
addDeleteCommands(program);
addLookUpCommands(program);
addExportCommands(program);
addFetchCommands(program);
addTokenCommands(program);
addWorkerCommand(program);
addBackupCommands(program);

let interrupted = false;
let isServing = false;
program.hook('preAction', (_, command) => void (isServing = ['serve', 'worker'].includes(command.name())));
program.hook('preAction', (_, command) => readGeneListOptions(command));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  // npm passes Ctrl-C on, so it may come twice.
  process.on(signal, () => {
    interrupted = true;
    void cleanup.run().then(() => process.exit(isServing ? 0 : 128 + constants.signals[signal]));
  });
}
// A reader that has seen enough, such as `head`, must not keep the cleanup from running.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await program.parseAsync();
} catch (error) {
  const isExplained = error instanceof OntomicsError || (error instanceof Error && 'syscall' in error);
  if (!interrupted) console.error(isExplained ? `Error: ${printable(error.message)}` : error);
  process.exitCode = 1;
}
await cleanup.run();
