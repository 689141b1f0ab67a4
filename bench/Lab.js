import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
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
  /** Starts a server for the work alone, so that no earlier work's memory is counted. */
  static async use(folder, env, work) {
    const lab = new Lab();
    const server = spawn(process.execPath, ['dist/cli/main.js', 'serve', '--port', '0', '--data-dir', folder], {
      env: { ...process.env, DATABASE_URL: '', ...env },
    });
    const [errors, ended] = [text(server.stderr), once(server, 'close')];
    try {
      lab.url = /http:\/\/[^/]+/.exec(await Promise.race([once(server.stdout, 'data'), ended]))?.[0];
      if (!lab.url) throw new Error(await errors);
      return await work(lab);
    } finally {
      server.kill();
      await ended;
    }
  }

  async command(...args) {
    const child = spawn(process.execPath, ['dist/cli/main.js', ...args], {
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

  async query(query) {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ query }),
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
