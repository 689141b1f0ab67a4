import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** A new folder, removed when all tests have ended. */
export const scratchFolder = () => mkdtempSync(join(process.env.ONTOMICS_TEST_FOLDER, 'scratch-'));

export function scratchFile(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** Starts the built program, cut off from any store that the person running the tests has set. */
export function startCommand(
  args,
  { env = {}, input = '', wrapper = [], program = resolve('dist/cli/main.js'), ...options } = {},
) {
  const isolated = { ...process.env, DATABASE_URL: '', ONTOMICS_URL: '', ...env };
  const [first, ...rest] = [...wrapper, process.execPath, program, ...args];
  const child = spawn(first, rest, { env: isolated, ...options });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr += text));
  // A command that refuses its input does not read all of it.
  child.stdin.on('error', () => undefined).end(input);
  return { child, output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

export const runCommand = (args, options?) => startCommand(args, options).ended;

/** Polls until the probe gives something truthy, and returns that. */
export async function eventually(probe, seconds = 50, secondsBetween = 0.05) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline;) {
    const found = await probe();
    if (found) return found;
    await new Promise((wake) => setTimeout(wake, secondsBetween * 1000));
  }
  throw new Error(`Still not true: ${probe}`);
}
