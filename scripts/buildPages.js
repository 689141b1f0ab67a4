// Bundles the dashboard, its figures for the server and GraphiQL, or the one that is named, into dist/web.
import { build } from 'vite';
import { generateOperationTypes } from './generateOperationTypes.js';

for (const page of process.argv.length > 2 ? process.argv.slice(2) : ['dashboard', 'figures', 'graphiql']) {
  if (page === 'dashboard') await generateOperationTypes();
  await build({ mode: page });
}
