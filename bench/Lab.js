import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const SAMPLE_MS = 100;

function readStatus(pid) {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    const number = (name) => Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
    return [{ pid: Number(pid), parent: number('PPid'), own: number('RssAnon'), shared: number('RssShmem') }];
  } catch {
    return [];
  }
}

/** Of all this process's descendants: commands, API, worker and PostgreSQL, whose shared buffers count once. Linux only. */
function megabytesInUse() {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap(readStatus);
  const family = all.filter(({ parent }) => parent === process.pid);
  for (const member of family) family.push(...all.filter(({ parent }) => parent === member.pid));
  return family.reduce((sum, { own }) => sum + own, Math.max(0, ...family.map(({ shared }) => shared))) / 1024;
}

/** The wall time of some work, and the peak memory of all that Ontomics runs meanwhile. */
export async function measured(work) {
  let peakMegabytes = 0;
  const sampler = setInterval(() => (peakMegabytes = Math.max(peakMegabytes, megabytesInUse())), SAMPLE_MS);
  const start = performance.now();
  const answer = await work().finally(() => clearInterval(sampler));
  return { seconds: (performance.now() - start) / 1000, peakMegabytes, answer };
}

/** A real server on a data folder, used through the commands and GraphQL. */
export class Lab {
  /** What the server has logged, each with the moment at which it was heard. */
  records = [];

  constructor(program) {
    this.program = program;
  }

  /** Starts a server for the work alone, so that no earlier work's memory is counted. `checkout` names another build. */
  static async use(folder, { checkout = '.', ...env }, work) {
    const lab = new Lab(join(checkout, 'dist/cli/main.js'));
    const server = spawn(process.execPath, [lab.program, 'serve', '--port', '0', '--data-dir', folder], {
      env: { ...process.env, DATABASE_URL: '', ...env },
    });
    const ended = once(server, 'close');
    createInterface(server.stderr).on('line', (line) => lab.records.push({ line, at: performance.now() }));
    try {
      lab.url = /http:\/\/[^/]+/.exec(await Promise.race([once(server.stdout, 'data'), ended]))?.[0];
      if (!lab.url) throw new Error(lab.records.map(({ line }) => line).join('\n'));
      return await work(lab);
    } finally {
      server.kill();
      await ended;
    }
  }

  async command(...args) {
    const child = spawn(process.execPath, [this.program, ...args], {
      env: { ...process.env, ONTOMICS_URL: this.url },
    });
    const [output, errors, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (status !== 0) throw new Error(errors);
    return output;
  }

  async query(query, variables) {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ query, variables }),
    };
    const { data, errors } = await (await fetch(`${this.url}/graphql`, request)).json();
    if (errors) throw new Error(errors[0].message);
    return Object.values(data)[0];
  }

  /** The run, as `ontomics run --json` prints it. */
  async run(line) {
    return JSON.parse(await this.command('run', ...line.split(' '), '--json'));
  }
}

/** The checkout of the last release, against which work without a peer is judged. */
export function releaseCheckout() {
  const checkout = process.env.BENCH_RELEASE;
  if (checkout && existsSync(join(checkout, 'dist/cli/main.js'))) return checkout;
  throw new Error(
    'Check out commit 0481091 in another folder, run `npm run setup` there, and name it in BENCH_RELEASE.',
  );
}
