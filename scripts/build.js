// Builds whatever has changed into dist/.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

function filesIn(path) {
  if (basename(path) === 'generated') return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];
}

/** Does the work unless `stamp` shows that it was last done on the same content of `inputs`. */
function whenChanged(inputs, stamp, work) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesIn).sort()) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  work();
  writeFileSync(stamp, digest);
}

function run(script, args = [], env = {}) {
  execFileSync(process.execPath, [script, ...args], { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });
}

const serverInputs = [
  ...readdirSync('src').flatMap((name) => (name === 'web' ? [] : `src/${name}`)),
  'assembly',
  'prisma/schema',
  'schema',
  'scripts',
  'tsconfig.json',
  'package-lock.json',
];
whenChanged(serverInputs, 'dist/.built', () => {
  console.error('Building …');
  // Generating needs no schema engine, but Prisma downloads one unless it is told of some file to take for it.
  const offline = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
  run('node_modules/prisma/build/index.js', ['generate', '--no-hints'], offline);
  run('scripts/generateResolverTypes.js');
  run('scripts/compileAssembly.js');
  for (const name of existsSync('dist') ? readdirSync('dist') : []) {
    if (name !== 'web') rmSync(`dist/${name}`, { recursive: true });
  }
  run('node_modules/typescript/bin/tsc');
  run('scripts/writeSchema.js', ['dist/schema.graphql']);
  chmodSync('dist/cli/main.js', 0o755);
});

const pageInputs = ['src/web/token.ts', 'scripts', 'vite.config.js', 'package-lock.json'];
const pages = {
  graphiql: [],
  dashboard: ['dist/schema.graphql'],
  figures: ['dist/schema.graphql', 'src/web/dashboard'],
};
for (const [page, inputs] of Object.entries(pages)) {
  whenChanged([...pageInputs, ...inputs, `src/web/${page}`], `dist/web/${page}/.built`, () =>
    run('scripts/buildPages.js', [page]),
  );
}
