// Times whole runs on one thread, with the other core left to the database, and on two threads.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Lab } from './Lab.js';
import { GROUPS, importSeeds, RUNS, withStudy } from './wholeRuns.js';

const CASES = {
  selection: RUNS.selection('study-1'),
  preclustering: RUNS.preclustering('study-1'),
  biclustering: RUNS.biclustering('study-1'),
  classification: `classification --dataset study-1 ${GROUPS}`,
  bladder: 'preclustering --dataset bladder --annotations human',
  'small-preclustering': 'preclustering --dataset study-0.1 --annotations human --interaction-with class',
  'small-tuning': `classification --dataset study-0.1 ${GROUPS} --tuning-trials 4`,
  'small-trees': `classification --dataset study-0.1 ${GROUPS} --trees 1000`,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
const folder = await mkdtemp(join(tmpdir(), 'ontomics-threads-'));
const [imported, copy] = [join(folder, 'imported'), join(folder, 'copy')];

/** From the request to the stored result, stages included, on a store that has no results or TMM factors yet. */
async function timeRun(line, threads) {
  // The files keep their owner, and reach the disk before the clock starts.
  execFileSync('cp', ['--archive', imported, copy]);
  execFileSync('sync');
  return Lab.use(copy, { ONTOMICS_THREADS: String(threads) }, async (lab) => {
    const { id, result } = await lab.run(line);
    const { provenance } = await lab.query(`{ run(id: "${id}") { provenance { createdAt finishedAt } } }`);
    return { result, seconds: (new Date(provenance.finishedAt) - new Date(provenance.createdAt)) / 1000 };
  }).finally(() => rm(copy, { recursive: true }));
}

try {
  await Lab.use(imported, {}, async (lab) => {
    await importSeeds(lab);
    for (const scale of [0.1, 1].filter((own) => names.some((name) => CASES[name].includes(`study-${own}`)))) {
      await withStudy(folder, scale, (args) => lab.command(...args));
    }
  });
  for (const name of names) {
    const line = CASES[name];
    const [thread, two] = [await timeRun(line, 1), await timeRun(line, 2)];
    assert.deepEqual(two.result, thread.result);
    const against = ({ seconds }) => `${seconds.toFixed(1)} s (${(seconds / two.seconds).toFixed(2)}×)`;
    console.log(`${name}: two threads ${two.seconds.toFixed(1)} s; one thread ${against(thread)}`);
  }
} finally {
  await rm(folder, { recursive: true });
}
