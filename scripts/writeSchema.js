// Writes schema.graphql, for readers and for clients' code generators.
import { writeFileSync } from 'node:fs';
import { joinSchemaParts } from './schemaParts.js';

writeFileSync('schema.graphql', joinSchemaParts());
