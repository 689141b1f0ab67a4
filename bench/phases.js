// Times every analysis, import, download and main page on a small and a large study, and says where the time went.
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import which from 'which';
import { Lab } from './Lab.js';
import { referencePath } from './readInputs.js';
import { importGo } from './wholeRuns.js';

const STUDIES = {
  small: {
    folder: 'diseases',
    files: ['GSE1297.expression.tsv.gz', 'GSE1297.samples.tsv'],
    values: 'log',
    attribute: 'group',
  },
  large: { folder: 'tcga6', files: ['counts.tsv.gz', 'samples.tsv'], values: 'counts', attribute: 'class' },
};
/** Steps that only read or write; a matrix that is streamed counts with the work on it. */
const PHASE_OF_STEP = [
  [/^Starting/, 'startUp'],
  [/^(Loading|Reading|Building)/, 'load'],
  [/^(Storing|Writing)/, 'store'],
  [/./, 'compute'],
];

/** The command's line of each analysis. Some take the run of an earlier one. */
function analysesOf(name) {
  const [matrix, { attribute }] = [`--dataset ${name} --annotations human`, STUDIES[name]];
  const groups = `${matrix} --attribute ${attribute}`;
  return {
    quality: () => `--dataset ${name}`,
    differentialExpression: () => groups,
    enrichment: () => groups,
    releaseComparison: () => `--dataset ${name} --attribute ${attribute} --before human --after bare`,
    comparison: () => `--annotations human --contrast ${name}:${attribute} --contrast other:group`,
    classification: () => groups,
    prediction: (runs) => `--forest ${runs.classification} --dataset ${name}`,
    geneSelection: () => groups,
    preclustering: () => (name === 'small' ? matrix : `${matrix} --interaction-with ${attribute}`),
    biclustering: () => matrix,
    matching: (runs) => `--first ${runs.biclustering} --second ${runs.preclustering} --annotations human`,
    replication: (runs) => `--from ${runs.biclustering} --dataset other`,
  };
}

const rows = [];
const rounded = (seconds) => Number(seconds.toFixed(2));

/** Attempts may run side by side, so the phases can add up to more than the total. */
async function time(lab, [study, work, through], action) {
  const [known, start] = [lab.records.length, performance.now()];
  const answer = await action();
  const end = performance.now();
  const records = lab.records.slice(known).filter(({ line }) => line.includes('"An attempt'));
  const row = { study, work, through, total: rounded((end - start) / 1000) };
  if (records.length > 0) {
    Object.assign(row, { queue: rounded((records[0].at - start) / 1000), startUp: 0, load: 0, compute: 0, store: 0 });
    for (const [step, seconds] of records.flatMap(({ line }) => Object.entries(JSON.parse(line).steps ?? {}))) {
      const [, phase] = PHASE_OF_STEP.find(([pattern]) => pattern.test(step));
      row[phase] = rounded(row[phase] + seconds);
    }
    row.read = rounded(Math.max(0, end - records.at(-1).at) / 1000);
  }
  rows.push(row);
  return answer;
}

async function importAll(lab) {
  const load = (name, { folder, files, values }) => {
    const paths = files.map((file) => referencePath(`external/${folder}/${file}`));
    return lab.command('import', 'dataset', ...paths, '--name', name, '--values', values);
  };
  await time(lab, ['', 'import of GO', 'command'], () => importGo(lab));
  await lab.command(
    ...'import annotations seeds/human/gene2go.gz --genes seeds/human/gene_info.gz --name bare --ontology go'.split(
      ' ',
    ),
  );
  await load('other', { ...STUDIES.small, files: ['GSE1145.expression.tsv.gz', 'GSE1145.samples.tsv'] });
  for (const [name, study] of Object.entries(STUDIES))
    await time(lab, [name, 'import', 'command'], () => load(name, study));
}

/** Gives each run's input as the API takes it. */
async function throughCommands(lab) {
  const requests = [];
  for (const study of Object.keys(STUDIES)) {
    const runs = {};
    for (const [analysis, lineOf] of Object.entries(analysesOf(study))) {
      const { id } = await time(lab, [study, analysis, 'command'], () => lab.run(`${analysis} ${lineOf(runs)}`));
      runs[analysis] = id;
      await time(lab, [study, `download of ${analysis}`, 'command'], () => lab.command('export', id));
      const { provenance } = await lab.query(`{ run(id: "${id}") { provenance { input } } }`);
      requests.push({ study, analysis, input: provenance.input });
    }
  }
  return requests;
}

async function throughApi(lab, requests, page) {
  const open = async (path) => {
    await page.goto(`${lab.url}${path}`);
    await page.locator('body:has(h1):not(:has(.loading))').waitFor();
  };
  for (const { study, analysis, input } of requests) {
    const type = `${analysis[0].toUpperCase()}${analysis.slice(1)}Input`;
    const query = `query ($input: ${type}!) { ${analysis}(input: $input, wait: 60) { id status downloads { url } } }`;
    const { id, downloads } = await time(lab, [study, analysis, 'API'], async () => {
      let run;
      do run = await lab.query(query, { input });
      while (['QUEUED', 'RUNNING'].includes(run.status));
      return run;
    });
    await time(lab, [study, `download of ${analysis}`, 'API'], async () =>
      (await fetch(new URL(downloads[0].url, lab.url))).arrayBuffer(),
    );
    await time(lab, [study, `page of ${analysis}`, 'browser'], () => open(`/runs/${id}`));
  }
  for (const path of ['/', '/runs', '/datasets/small', '/datasets/large', '/genes/human/TP53', '/terms/go/GO:0007049'])
    await time(lab, ['', `page ${path}`, 'browser'], () => open(path));
}

const folder = await mkdtemp(join(tmpdir(), 'ontomics-phases-'));
const [first, second, logging] = [join(folder, 'first'), join(folder, 'second'), { ONTOMICS_LOG_LEVEL: 'info' }];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH ?? which.sync('chromium') });
try {
  await Lab.use(first, logging, importAll);
  // On a copy the same requests make the same runs, so those that name a run still fit.
  execFileSync('cp', ['--archive', first, second]);
  const requests = await Lab.use(first, logging, throughCommands);
  await Lab.use(second, logging, async (lab) => throughApi(lab, requests, await browser.newPage()));
  console.table(rows);
} finally {
  await browser.close();
  await rm(folder, { recursive: true });
}
