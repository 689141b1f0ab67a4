import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import which from 'which';

const python = process.env.BENCH_PYTHON ?? 'python3';

const BIOCONDUCTOR = ['limma', 'edgeR', 'GSVA'];

const languages = {
  '.js': { program: process.execPath },
  '.R': {
    program: 'Rscript',
    load: (name) => ['-e', `library(${name})`],
    install: (names) =>
      `apt install r-base-core ${names.map((name) => `r-${BIOCONDUCTOR.includes(name) ? 'bioc' : 'cran'}-${name.toLowerCase()}`).join(' ')}\n` +
      `or: micromamba install -c conda-forge r-base ${names.map((name) => `r-${name.toLowerCase()}`).join(' ')}`,
  },
  '.py': {
    program: python,
    load: (name) => ['-c', `import ${name.replace('scikit-learn', 'sklearn')}`],
    install: (names) =>
      `micromamba create -p ./peers -c conda-forge python ${names.join(' ')}\n` +
      `and set BENCH_PYTHON=./peers/bin/python (it is now ${python})`,
  },
};

const onThreads = (count) => ({ OMP_NUM_THREADS: count, OPENBLAS_NUM_THREADS: count, MKL_NUM_THREADS: count });
// These would hold OpenBLAS to an older kernel than the processor's, and so slow the peer.
const nativeKernel = { OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };

/**
 * Runs a .js, .R or .py script (a path or file URL) in its own process on so many `threads`. The script's last line of output
 * is a JSON object with the `seconds` of its work alone, and its answers; that object is returned with the process's
 * `peakMegabytes`. `needs` lists the R or Python packages that the script loads.
 */
export async function measure(script, args = [], { needs = [], threads = 1 } = {}) {
  const path = script instanceof URL ? fileURLToPath(script) : script;
  requirePeer(path, needs);
  if (!which.sync('time', { nothrow: true })) {
    throw new Error('GNU time measures peak memory. Install it with: apt install time');
  }
  const folder = await mkdtemp(join(tmpdir(), 'ontomics-measure-'));
  try {
    const usage = join(folder, 'kilobytes');
    const command = [languages[extname(path)].program, path, ...args.map(String)];
    const child = spawn('time', ['--format=%M', `--output=${usage}`, ...command], {
      env: { ...process.env, ...onThreads(String(threads)), ...nativeKernel },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const [output, errors, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (status !== 0) throw new Error(`${basename(path)} ended with status ${status}:\n${errors}`);
    const peakMegabytes = Number(await readFile(usage, 'utf8')) / 1024;
    return { ...JSON.parse(output.trimEnd().split('\n').at(-1)), peakMegabytes };
  } finally {
    await rm(folder, { recursive: true });
  }
}

function requirePeer(path, needs) {
  const { program, load, install } = languages[extname(path)];
  const missing = which.sync(program, { nothrow: true })
    ? needs.filter((name) => spawnSync(program, load(name)).status !== 0)
    : [program];
  if (missing.length > 0) {
    throw new Error(`${basename(path)} needs ${missing.join(' and ')}. Install with:\n${install(needs)}`);
  }
}
