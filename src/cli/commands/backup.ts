import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { access, constants, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import type { Command } from 'commander';
import { requireInput } from '../../base/requireInput.js';
import { counted, inProse } from '../../base/wording.js';
import type { Contents } from '../../store/backup/countContents.js';
import { printable } from '../../terminal/output.js';
import { requireReadableFile } from '../../terminal/requireReadableFile.js';
import { cleanup } from '../Cleanup.js';
import { storeLocation, type StoreLocation, type StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

const STANDARD_STREAM = '-';

function locate(options: StoreOptions): StoreLocation {
  const { ONTOMICS_URL, DATABASE_URL } = process.env;
  requireInput(
    !ONTOMICS_URL || Boolean(DATABASE_URL || options.dataDir),
    'This command acts on a database, not through ONTOMICS_URL. Set DATABASE_URL or --data-dir.',
  );
  requireInput(
    !(DATABASE_URL && options.dataDir),
    'Both DATABASE_URL and --data-dir name a store. Unset the one or leave out the other.',
  );
  const location = storeLocation(options);
  console.error(`Using ${location.description}.`);
  return location;
}

async function urlOf(location: StoreLocation): Promise<string> {
  const { databaseUrl } = await import('../databaseUrl.js');
  return cleanup.protect(databaseUrl(location, cleanup));
}

function describe({ ontologies, annotationSets, datasets, runs }: Contents): string {
  return inProse([
    counted(ontologies, 'ontology', 'ontologies'),
    counted(annotationSets, 'annotation set'),
    counted(datasets, 'dataset'),
    counted(runs, 'run'),
  ]);
}

async function syncToDisk(path: string): Promise<void> {
  const handle = await open(path, 'r');
  await handle.sync().finally(() => handle.close());
}

/** Gives the file its name only once it is whole and on disk. Only its owner may read it. */
async function writePrivately<Result>(path: string, write: (output: Writable) => Promise<Result>): Promise<Result> {
  const draft = `${path}.${randomUUID().slice(0, 8)}.partial`;
  cleanup.add(() => rm(draft, { force: true }));
  const output = createWriteStream(draft, { fd: await open(draft, 'wx', 0o600) });
  const result = await write(output);
  await syncToDisk(draft);
  await rename(draft, path);
  return result;
}

async function requireDestination(file: string, overwrite: boolean): Promise<void> {
  if (file === STANDARD_STREAM) return requireInput(!process.stdout.isTTY, 'Send the backup to a file or a pipe.');
  const present = statSync(file, { throwIfNoEntry: false });
  requireInput(present?.isFile() ?? true, `${file} is not a file. Name one, or give - for standard output.`);
  requireInput(!present || overwrite, `${file} exists. Choose another name, or add --overwrite.`);
  const isWritable = await access(dirname(file), constants.W_OK).then(
    () => true,
    () => false,
  );
  requireInput(isWritable, `Cannot write to the folder ${dirname(file)}.`);
}

async function backup(
  file: string,
  { overwrite = false, ...options }: StoreOptions & { overwrite?: boolean },
): Promise<void> {
  await requireDestination(file, overwrite);
  const location = locate(options);
  if ('dataFolder' in location) {
    requireInput(existsSync(join(location.dataFolder, 'postgres')), `There is no store in ${location.dataFolder}.`);
  }
  const url = await urlOf(location);
  const { writeBackup } = await import('../../store/backup/writeBackup.js');
  const write = (output: Writable): Promise<Contents> => writeBackup(url, output);
  const contents = await (file === STANDARD_STREAM ? write(process.stdout) : writePrivately(file, write));
  console.error(`Backed up ${describe(contents)}.`);
}

async function restore(file: string, options: StoreOptions): Promise<void> {
  if (file !== STANDARD_STREAM) await requireReadableFile(file);
  const url = await urlOf(locate(options));
  const { restoreBackup } = await import('../../store/backup/restoreBackup.js');
  const input = file === STANDARD_STREAM ? process.stdin : createReadStream(file, { highWaterMark: 2 ** 20 });
  const restored = await restoreBackup(url, input).finally(() => input.destroy());
  console.error(printable(`Restored ${describe(restored)}, as of ${restored.createdAt}.`));
  if (restored.keptTokens) console.error("The store kept its own tokens; any of the backup's were left out.");
}

export function addBackupCommands(program: Command): void {
  storeCommand(program, 'backup <file>', 'write the whole store to one file, or to standard output for -')
    .option('--overwrite', 'replace the file, once the new backup is whole')
    .action(backup);
  storeCommand(program, 'restore <file>', 'fill an empty store from a backup, or from standard input for -').action(
    restore,
  );
}
