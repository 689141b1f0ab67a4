// How long the API keeps a trivial query waiting while it works on a demanding one.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../dist/methods/Random.js';
import { Lab } from './Lab.js';
import { importSeeds } from './wholeRuns.js';

const SAMPLE_COUNTS = [20_000, 200_000];
const folder = await mkdtemp(join(tmpdir(), 'ontomics-stalls-'));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function importPairs(lab, count) {
  const random = new Random(1);
  const [table, sheet] = [join(folder, 'table.tsv'), join(folder, 'sheet.tsv')];
  const rows = times(20, (gene) => [`g${gene}`, ...times(count, () => (8 + random.normal()).toFixed(2))]);
  const samples = times(count, (sample) => [`s${sample}`, 'ab'[sample % 2], `p${sample >> 1}`]);
  const asText = (lines) => lines.map((line) => `${line.join('\t')}\n`).join('');
  await writeFile(table, asText([['gene', ...samples.map(([name]) => name)], ...rows]));
  await writeFile(sheet, asText([['sample', 'arm', 'patient'], ...samples]));
  const options = ['--name', `pairs-${count}`, '--values', 'log', '--subject', 'patient'];
  await lab.command('import', 'dataset', table, '--samples', sheet, ...options);
}

async function longestWait(lab, query) {
  let [isDone, longest] = [false, 0];
  const answer = lab.query(query).finally(() => (isDone = true));
  while (!isDone) {
    const start = performance.now();
    await lab.query('{ __typename }');
    longest = Math.max(longest, performance.now() - start);
    await sleep(2);
  }
  await answer;
  return longest;
}

try {
  await Lab.use(join(folder, 'store'), {}, async (lab) => {
    await importSeeds(lab);
    for (const count of SAMPLE_COUNTS) await importPairs(lab, count);
    const { id } = await lab.run(
      'classification --dataset pairs-20000 --attribute arm --test-samples s0,s1 --trees 200',
    );
    const names = (count) => JSON.stringify(times(count, (index) => String(index + 1)));
    const resolution = (count) => `{ resolution(annotations: "human", identifiers: ${names(count)}) { geneCount } }`;
    const design = (count) =>
      `{ design(groups: { matrix: { dataset: "pairs-${count}" }, attribute: "arm" }) { test groups { sampleCount } associations { attribute } pairings } }`;
    const cases = {
      ...Object.fromEntries(SAMPLE_COUNTS.map((count) => [`design of ${count} paired samples`, design(count)])),
      'SHAP values of a sample': `{ run(id: "${id}") { ... on ClassificationRun { result { explanation(sample: "s0") { baseValues } } } } }`,
      'resolution of 20000 names in the query': resolution(20_000),
      'resolution of 100000 names in the query': resolution(100_000),
    };
    for (const [name, query] of Object.entries(cases)) {
      const waits = [];
      for (let round = 0; round < 3; round++) waits.push((await longestWait(lab, query)).toFixed(0));
      console.log(`${name}: ${waits.join(', ')} ms`);
    }
  });
} finally {
  await rm(folder, { recursive: true });
}
