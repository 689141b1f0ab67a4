import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { eventually, scratchFolder, startCommand } from '../support/commands.js';
import { TestClient } from '../support/TestClient.js';

const MINUTES = 60_000;
/** Without what `npm test` adds to the environment, through which the checkout's own tools would be found. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
  ),
  PATH: process.env.PATH.replace(/[^:]*node_modules\/\.bin:/g, ''),
};
const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;

/** Installs into a new project, and returns that project's folder of packages. */
async function install(source) {
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  return join(project, 'node_modules');
}

async function installFromTarball() {
  const folder = scratchFolder();
  await run('.', 'npm', 'pack', '--pack-destination', folder);
  return install(join(folder, readdirSync(folder)[0]));
}

/** From a new repository of the files as they are now, committed or not. */
async function installFromGit() {
  const repository = scratchFolder();
  const files = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(repository, file));
  await run(repository, 'git', 'init', '--quiet');
  await run(repository, 'git', 'add', '.');
  const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgsign=false'].flatMap((each) => [
    '-c',
    each,
  ]);
  await run(repository, 'git', ...settings, 'commit', '--quiet', '--message', 'All');
  return install(`git+file://${repository}`);
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => !path.startsWith('node_modules') && statSync(join(folder, path)).isFile())
    .sort();

/** Serves the demo until its runs have ended, and returns them. */
async function serveDemo(packages, dataFolder, whileServing) {
  const { child, output, ended } = startCommand(['serve', '--demo', '--port', '0', '--data-dir', dataFolder], {
    program: join(packages, '.bin/ontomics'),
    cwd: packages,
  });
  try {
    const server = new TestClient(
      await eventually(() => {
        if (child.exitCode !== null) throw new Error(output.stderr);
        return /is at (\S+)\/graphql/.exec(output.stdout)?.[1];
      }, 900),
    );
    const runs = async (filter) =>
      (await server.get(`{ runs(first: 1000, filter: ${filter}) { nodes { id analysis } } }`)).nodes;
    for (const { id } of await runs('{}')) {
      await eventually(
        async () => !/QUEUED|RUNNING/.test((await server.get(`{ run(id: "${id}", wait: 60) { status } }`)).status),
        1500,
      );
    }
    expect(await runs('{ status: [FAILED, CANCELLED] }')).toEqual([]);
    await expectPages(server.url);
    await whileServing(server, await runs('{}'));
  } finally {
    child.kill();
    await ended;
  }
}

async function expectPages(url) {
  for (const page of [`${url}/`, `${url}/graphiql/`]) {
    const html = await (await fetch(page, { headers: { accept: 'text/html' } })).text();
    const script = await fetch(new URL(/<script type="module"[^>]* src="([^"]+)"/.exec(html)[1], page));
    expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);
    await script.arrayBuffer();
  }
}

const dataFolder = scratchFolder();
let fromTarball;
let fromGit;
beforeAll(async () => {
  // It builds the program anew, which may as well go on beside the first demo.
  fromGit = installFromGit();
  fromGit.catch(() => undefined);
  fromTarball = await installFromTarball();
}, 20 * MINUTES);
afterAll(() => fromGit.catch(() => undefined), 20 * MINUTES);

test('the program imports only the packages that it depends on, and no development tool comes with them', () => {
  const root = join(fromTarball, 'ontomics');
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const imported = filesIn(join(root, 'dist'))
    .filter((path) => path.endsWith('.js') && !path.startsWith('web/'))
    .flatMap((path) => [
      ...readFileSync(join(root, 'dist', path), 'utf8').matchAll(
        /(?:^(?:import|export|\}).* from |^import |import\(|readModuleFile\()['"`]((?:@[\w-]+\/)?\w[\w:.-]*)/gm,
      ),
    ])
    .map(([, name]) => name)
    .filter((name) => !isBuiltin(name));
  expect([...new Set(imported)].sort()).toEqual(Object.keys(dependencies).sort());
  expect(['prisma', 'vite', 'jest', 'react'].filter((tool) => existsSync(join(fromTarball, tool)))).toEqual([]);
});

test(
  'installed from a tarball, it runs the demo’s analyses and serves the dashboard and a figure',
  () =>
    serveDemo(fromTarball, dataFolder, async (server, runs) => {
      const papers = ['PRECLUSTERING', 'BICLUSTERING', 'DIFFERENTIAL_EXPRESSION', 'ENRICHMENT', 'GENE_SELECTION'];
      expect(runs.map(({ analysis }) => analysis)).toEqual(expect.arrayContaining(papers));
      const { id } = runs.find(({ analysis }) => analysis === 'DIFFERENTIAL_EXPRESSION');
      const { figures } = await server.get(`{ run(id: "${id}") { figures { url(format: PNG) } } }`);
      const image = Buffer.from(await (await server.fetch(figures[0].url)).arrayBuffer());
      expect(image.toString('latin1', 1, 4)).toBe('PNG');
    }),
  30 * MINUTES,
);

// The files being the same, it takes over the first demo's store and computes one run with its stages anew.
test(
  'installed from a git URL, it is the same program and does the same',
  async () => {
    const packages = await fromGit;
    const code = (folder) => {
      const dist = join(folder, 'ontomics/dist');
      const files = filesIn(dist).filter((path) => /^(?!web\/).*\.(js|wasm)$/.test(path));
      return files.map((path) => [path, readFileSync(join(dist, path), 'latin1')]);
    };
    expect(filesIn(join(packages, 'ontomics/seeds'))).toEqual(filesIn('seeds'));
    expect(code(packages)).toEqual(code(fromTarball));
    await serveDemo(packages, dataFolder, async (server) => {
      const groups = { matrix: { dataset: 'kidney', topVariable: 2000 }, attribute: 'class' };
      const input = { groups, annotations: 'human', randomSets: 0, training: { evaluation: 'HOLDOUT' } };
      const { subsets } = await server.result('geneSelection', input, 'subsets { classification { accuracy } }');
      expect(subsets.some(({ classification }) => classification?.accuracy > 0.5)).toBe(true);
    });
  },
  30 * MINUTES,
);
