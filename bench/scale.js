// Times whole runs, through the commands, on a simulated study of the gene selection paper's size and a tenth of it.
import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Lab, measured } from './Lab.js';
import { writeStudy } from './writeStudy.js';

const SCALES = [0.1, 1];
const GROUPS = '--attribute class --annotations human';
const RUNS = {
  selection: (dataset) => `gene-selection --dataset ${dataset} ${GROUPS}`,
  tuning: (dataset) => `gene-selection --dataset ${dataset} ${GROUPS} --random-sets 0 --tuning-trials 20`,
  preclustering: (dataset) =>
    `preclustering --dataset ${dataset} --annotations human --interaction-with class --propagate --chance-rounds 0`,
  biclustering: (dataset) => `biclustering --dataset ${dataset}`,
  smob: (dataset) => `biclustering --dataset ${dataset} --algorithm smob`,
};
const THREADED = [
  `classification --dataset study-0.1 ${GROUPS} --tuning-trials 4`,
  'preclustering --dataset bladder --annotations human',
  `classification --dataset study-0.1 ${GROUPS} --trees 1000`,
  'preclustering --dataset study-0.1 --annotations human --interaction-with class',
];

const parts = process.argv.length > 2 ? process.argv.slice(2) : [...Object.keys(RUNS), 'threads'];
const folder = await mkdtemp(join(tmpdir(), 'ontomics-scale-'));
const useLab = (work, env = {}) => Lab.use(join(folder, 'store'), env, work);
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

async function compareThreads(line, importStudy) {
  const outcomes = [];
  for (const threads of ['1', '2']) {
    // A new import has no stored TMM factors.
    if (line.includes('study-0.1')) {
      await useLab((lab) => lab.command('delete', 'dataset', 'study-0.1', '--yes').then(() => importStudy(lab)));
    }
    await useLab(
      async (lab) => {
        const { id, provenance, result } = await lab.run(line);
        await lab.command('delete', 'run', id);
        outcomes.push({ seconds: provenance.seconds, result: JSON.stringify(result).replace(/"id":"\w+"/g, '') });
      },
      { ONTOMICS_THREADS: threads },
    );
  }
  const [one, two] = outcomes;
  assert.equal(two.result, one.result);
  console.log(
    `${line}: ${one.seconds} s on one thread, ${two.seconds} s on two, ${(one.seconds / two.seconds).toFixed(2)}×`,
  );
}

try {
  await useLab(async (lab) => {
    await lab.command('import', 'ontology', 'seeds/human/go-2022-07-01.obo.gz', '--name', 'go');
    await lab.command(
      ...'import annotations seeds/human/gene2go.gz --genes seeds/human/gene_info.gz --name human --ontology go'.split(
        ' ',
      ),
    );
    const bladder = 'seeds/bladder/expression.tsv.gz --probes seeds/probes/hgu133a.tsv.gz --name bladder --values log';
    await lab.command('import', 'dataset', ...bladder.split(' '));
  });
  for (const scale of parts.some((part) => part in RUNS) ? SCALES : [0.1]) {
    const { table, sheet, samples } = await writeStudy(folder, scale);
    const dataset = `study-${scale}`;
    const load = ['import', 'dataset', table, '--samples', sheet, '--name', dataset, '--values', 'counts'];
    show(`import, ${samples} samples`, await useLab((lab) => measured(() => lab.command(...load))));
    if (scale === 0.1 && parts.includes('threads')) {
      for (const line of THREADED) await compareThreads(line, (lab) => lab.command(...load));
    }
    await rm(table);
    const stored = await useLab((lab) => lab.run(`differential-expression --dataset study-0.1 ${GROUPS}`));
    for (const part of parts.filter((name) => name in RUNS)) {
      const line = RUNS[part](dataset);
      const outcome = await useLab(async (lab) =>
        part === 'selection' ? selectWhileReading(lab, line, stored.id) : [await measured(() => lab.run(line))],
      );
      show(`${part}, ${samples} samples`, ...outcome);
    }
  }
} finally {
  await rm(folder, { recursive: true });
}
