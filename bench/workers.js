// Times a batch of runs on one single-thread worker and on two. `node bench/workers.js [runs] [biclusters]`
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Lab } from './Lab.js';

const [runCount = 12, biclusterCount = 40] = process.argv.slice(2).map(Number);
const folder = await mkdtemp(join(tmpdir(), 'ontomics-workers-'));
const env = { ...process.env, DATABASE_URL: '', ONTOMICS_URL: '', ONTOMICS_THREADS: '1', ONTOMICS_SLOTS: '1' };

/** Starts a command that goes on running, and returns its first output and what stops it. */
async function startProgram(...args) {
  const child = spawn(process.execPath, ['dist/cli/main.js', ...args, '--data-dir', folder], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'close');
  const [output] = await Promise.race([once(child.stdout, 'data'), ended]);
  assert.equal(child.exitCode, null);
  return { output: String(output), stop: () => (child.kill(), ended) };
}

async function finish(lab, seed) {
  const input = `{ matrix: { dataset: "flu", topVariable: 1000 }, algorithm: SMOB, count: ${biclusterCount}, seed: ${seed} }`;
  const fields = 'id status provenance { startedAt finishedAt } result { biclusters { nodes { msa volume } } }';
  for (;;) {
    const run = await lab.query(`{ biclustering(input: ${input}, wait: 60) { ${fields} } }`);
    if (run.status === 'SUCCEEDED') return run;
    assert.match(run.status, /QUEUED|RUNNING/);
  }
}

function mostAtOnce(runs) {
  const spans = runs.map(({ provenance }) => provenance);
  const runningAt = (time) => spans.filter(({ startedAt, finishedAt }) => startedAt <= time && time < finishedAt);
  return Math.max(...spans.map(({ startedAt }) => runningAt(startedAt).length));
}

/** From the first request to the last result, on workers that have done nothing yet. */
async function timeBatch(lab, workerCount) {
  const workers = await Promise.all(Array.from({ length: workerCount }, () => startProgram('worker')));
  try {
    const start = performance.now();
    const runs = await Promise.all(Array.from({ length: runCount }, (_, seed) => finish(lab, seed)));
    const seconds = (performance.now() - start) / 1000;
    console.log(`${runCount} runs on ${workerCount}: ${seconds.toFixed(1)} s, at most ${mostAtOnce(runs)} at once`);
    for (const { id } of runs) await lab.query(`mutation { deleteRun(id: "${id}") }`);
    return { seconds, results: runs.map(({ result }) => result) };
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
  }
}

const api = await startProgram('serve', '--port', '0', '--no-worker');
try {
  const lab = Object.assign(new Lab(), { url: /http:\/\/[^/\s]+/.exec(api.output)[0] });
  const importer = await startProgram('worker');
  await lab
    .command('import', 'dataset', 'seeds/flu/expression.tsv.gz', '--name', 'flu', '--values', 'log')
    .finally(importer.stop);
  const [one, two] = [await timeBatch(lab, 1), await timeBatch(lab, 2)];
  assert.deepEqual(two.results, one.results);
  console.log(`Two workers are ${(one.seconds / two.seconds).toFixed(2)}× as fast as one, with equal results.`);
} finally {
  await api.stop();
  await rm(folder, { recursive: true });
}
