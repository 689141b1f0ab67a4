// Builds whatever has changed into dist/.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { whenChanged } from './whenChanged.js';

function run(script, args = [], env = {}) {
  execFileSync(process.execPath, [script, ...args], { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });
}

const serverInputs = [
  'src',
  'assembly',
  'prisma/schema',
  'schema.graphql',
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
  chmodSync('dist/cli/main.js', 0o755);
});

whenChanged(['src/web', 'vite.config.js', 'package-lock.json'], 'dist/web/.built', () => {
  run('node_modules/vite/bin/vite.js', ['build']);
});
