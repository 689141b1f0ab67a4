import { readFileSync } from 'node:fs';
import { buildASTSchema, parse, printSchema } from 'graphql';
import { expandSchema } from './expandSchema.js';
import { filesEndingIn } from './filesEndingIn.js';

/** The parts in schema/ and those of the analyses, as they are written. */
export function readSchemaParts() {
  const parts = filesEndingIn('.graphql', ['schema', 'src/analyses']).map((path) => readFileSync(path, 'utf8'));
  return parse(parts.join('\n'));
}

/** The whole schema, with every extension folded into its type. */
export function joinSchemaParts() {
  return `${printSchema(buildASTSchema(expandSchema(readSchemaParts())))}\n`;
}
