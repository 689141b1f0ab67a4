// Installs the locked packages unless they are there, so that `npm start` and `npm test` work in a fresh clone.
import { execSync } from 'node:child_process';
import { whenChanged } from './whenChanged.js';

whenChanged(['package-lock.json'], 'node_modules/.installed', () => {
  console.error('Installing packages …');
  // No package needs its install script, and Prisma's tries a download that may hang.
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', { stdio: ['ignore', 2, 2] });
});
