// Writes the whole schema: into dist/ for the server, and to schema.graphql for readers and clients' code generators.
import { writeFileSync } from 'node:fs';
import { joinSchemaParts } from './schemaParts.js';

const [, , file = 'schema.graphql'] = process.argv;
writeFileSync(file, joinSchemaParts());
