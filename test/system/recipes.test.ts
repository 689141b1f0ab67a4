import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { Random } from '../../src/methods/Random.js';
import { runCommand, scratchFile, scratchFolder } from '../support/commands.js';
import { importTable, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

/** Debian's, which has the packages that apt installs. */
const PYTHON = process.env.PYTHON_PATH ?? '/usr/bin/python3';
const AWKWARD = ['007', 'nan', 'SEPT2', 'a "b", c', "5'UTR #1", 'Dyrskjøt', '<b>&amp;', '=SUM(A1)'];
const INPUT = { groups: { matrix: { dataset: 'kidney' }, attribute: 'class' } };

let tests, runId, env, admin;
useServer(async (server) => {
  const random = new Random(1);
  const labels = [...AWKWARD, ...range(1400).map((gene) => `G${gene}`)];
  const samples = range(8).map((sample) => ({ name: `S${sample}`, class: sample < 4 ? 'normal' : 'tumour' }));
  const values = labels.map(() => samples.map((_, sample) => 8 + Number(sample >= 4) + random.normal()));
  await importTable(server, 'kidney', { labels, samples, values });
  const fields = 'row { labels } log2FoldChange pValue { log10P }';
  tests = (await server.nodes('differentialExpression', INPUT, 'tests', fields)).map((test) => ({
    label: test.row.labels[0],
    change: test.log2FoldChange,
    log10P: test.pValue.log10P,
  }));
  runId = (await server.ask('differentialExpression', INPUT)).id;
  admin = await server.withNewToken('admin', 'ADMIN');
  const { token } = await admin.withNewToken('recipes', 'READER');
  env = { ONTOMICS_URL: server.url, ONTOMICS_TOKEN: token };
});

const blocks = (language) =>
  [...readFileSync('docs/exporting.md', 'utf8').matchAll(new RegExp('```' + language + '\\n(.*?)```', 'gs'))]
    .map(([, code]) => code)
    .join('\n');

async function runScript(program, code, settings = {}) {
  const options = { env: { ...process.env, LC_ALL: 'C.UTF-8', ...env, ...settings }, maxBuffer: 2 ** 26 };
  return JSON.parse((await promisify(execFile)(program, [scratchFile('recipe', code)], options)).stdout);
}

const RECIPES = [
  {
    language: 'r',
    program: 'Rscript',
    report: `cat(jsonlite::toJSON(digits = NA, auto_unbox = TRUE, list(
      frames = is.data.frame(tests) && is.data.frame(up), labels = tests$label, log10P = tests$log10P,
      upLabels = unlist(up$row.labels), upLog10P = up$pValue.log10P,
      pointLog10P = points$pValue.log10P, image = rawToChar(readBin(volcano, "raw", 4)[2:4]))))`,
  },
  {
    language: 'python',
    program: PYTHON,
    report: `print(json.dumps(dict(
      frames=type(tests) == type(up) == pd.DataFrame, labels=list(tests.label), log10P=list(tests.log10P),
      upLabels=list(up["row.labels"].str[0]), upLog10P=list(up["pValue.log10P"]),
      pointLog10P=list(points["pValue.log10P"]), image=volcano[1:4].decode())))`,
  },
];

describe.each(RECIPES)('the manual’s $language recipes', ({ language, program, report }) => {
  test('end in data frames that hold what the API says', async () => {
    const up = tests.filter(({ change }) => change > 0);
    expect(up.length).toBeGreaterThan(1000);
    const closely = (some) => some.map(({ log10P }) => expect.closeTo(log10P, 12));
    expect(await runScript(program, `${blocks(language)}\n${report}`)).toEqual({
      frames: true,
      labels: tests.map(({ label }) => (label === '=SUM(A1)' ? "'=SUM(A1)" : label)),
      log10P: closely(tests),
      upLabels: up.map(({ label }) => label),
      upLog10P: closely(up),
      pointLog10P: closely(up),
      image: 'PNG',
    });
  });

  test('upload a compressed matrix and its sheet, and wait until they are stored', async () => {
    const matrix = scratchFile('own.tsv.gz', gzipSync('gene\tA\tB\nG1\t1.5\t2.5\nG2\t3.5\t4.5\n'));
    const sheet = scratchFile('sheet.tsv', 'sample\tarm\nA\tx\nB\ty\n');
    const call = `import_dataset("${language}", "${matrix}", "${sheet}", "LOG")`;
    await runScript(program, `${blocks(language)}\n${call}\n${report}`, { ONTOMICS_TOKEN: admin.token });
    expect(
      await admin.get(`{ dataset(name: "${language}") { attributes { values } profiles(labels: ["G2"]) { values } } }`),
    ).toEqual({
      attributes: [{ values: ['x', 'y'] }],
      profiles: [{ values: [3.5, 4.5] }],
    });
  });

  test('stop with the server’s reason when the token is missing', async () => {
    await expect(runScript(program, blocks(language), { ONTOMICS_TOKEN: '' })).rejects.toMatchObject({
      stderr: expect.stringMatching(/Error.*token/is),
    });
  });
});

test('openpyxl reads a workbook’s numbers exactly, and its text as text', async () => {
  const path = `${scratchFolder()}/supplement.xlsx`;
  expect(await runCommand(['export', runId, 'workbook', '-o', path], { env })).toMatchObject({ code: 0 });
  const code = `
import json, openpyxl, warnings
warnings.simplefilter("error")
book = openpyxl.load_workbook(${JSON.stringify(path)})
print(json.dumps(dict(
    types=sorted({cell.data_type for row in book["tests"] for cell in row}),
    sheets={sheet.title: list(sheet.values) for sheet in book})))`;
  const { types, sheets } = await runScript(PYTHON, code);
  const [headings, ...rows] = sheets.tests;
  const cells = rows.map((row) => ['label', 'log2FoldChange', 'log10P'].map((name) => row[headings.indexOf(name)]));
  expect(cells).toEqual(tests.map(Object.values));
  expect(types).toEqual(['n', 's']);
  expect(Object.keys(sheets)).toEqual(['tests', 'design', 'excluded', 'about']);
  expect(sheets.about).toContainEqual(['methods', expect.stringContaining('1,408 rows and 8 samples')]);
});
