// Times whole runs, through the commands, on a simulated study of the gene selection paper's size and a tenth of it.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Lab, measured } from './Lab.js';
import { GROUPS, importSeeds, RUNS, withStudy } from './wholeRuns.js';

const SCALES = [0.1, 1];

const parts = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(RUNS);
const folder = await mkdtemp(join(tmpdir(), 'ontomics-scale-'));
const useLab = (work) => Lab.use(join(folder, 'store'), {}, work);
const show = (name, { seconds, peakMegabytes }, more = '') =>
  console.log(`${name}: ${seconds.toFixed(1)} s, ${peakMegabytes.toFixed(0)} MB${more}`);

/** The times of reading a stored page again and again, until told to stop. */
async function readPages(lab, runId, isDone) {
  const page = `{ run(id: "${runId}") { ... on DifferentialExpressionRun { result { tests { nodes { row { gene { symbol } } pValue { p } } } } } } }`;
  const times = [];
  while (!isDone(times.length)) {
    const start = performance.now();
    await lab.query(page);
    times.push(performance.now() - start);
    await sleep(100);
  }
  times.sort((first, second) => first - second);
  return `p95 ${times[Math.floor(0.95 * times.length)].toFixed(1)} ms, longest ${times.at(-1).toFixed(0)} ms`;
}

/** A gene selection, while a client reads another run's result. */
async function selectWhileReading(lab, line, runId) {
  await readPages(lab, runId, (count) => count === 30);
  const idle = await readPages(lab, runId, (count) => count === 100);
  let isDone = false;
  const [outcome, busy] = await Promise.all([
    measured(() => lab.run(line).finally(() => (isDone = true))),
    readPages(lab, runId, () => isDone),
  ]);
  const subsets = outcome.answer.result.subsets.map(
    ({ geneCount, classification }) => `${geneCount} genes ${classification?.accuracy.toFixed(3)}`,
  );
  return [outcome, `\n  ${subsets.join('; ')}\n  a stored page when idle: ${idle}; meanwhile: ${busy}`];
}

try {
  await useLab(importSeeds);
  for (const scale of SCALES) {
    const dataset = `study-${scale}`;
    await withStudy(folder, scale, async (args) =>
      show(`import, ${dataset}`, await useLab((lab) => measured(() => lab.command(...args)))),
    );
    const stored = await useLab((lab) => lab.run(`differential-expression --dataset study-0.1 ${GROUPS}`));
    for (const part of parts) {
      const line = RUNS[part](dataset);
      const outcome = await useLab(async (lab) =>
        part === 'selection' ? selectWhileReading(lab, line, stored.id) : [await measured(() => lab.run(line))],
      );
      show(`${part}, ${dataset}`, ...outcome);
    }
  }
} finally {
  await rm(folder, { recursive: true });
}
