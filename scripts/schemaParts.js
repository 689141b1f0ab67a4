import { readFileSync } from 'node:fs';
import { buildASTSchema, printSchema } from 'graphql';
import { expandSchema } from './expandSchema.js';
import { filesEndingIn } from './filesEndingIn.js';

/** The parts in schema/ and those of the analyses as one document, with every extension folded into its type. */
export function joinSchemaParts() {
  const parts = filesEndingIn('.graphql', ['schema', 'src/analyses']).map((path) => readFileSync(path, 'utf8'));
  return `${printSchema(buildASTSchema(expandSchema(parts.join('\n'))))}\n`;
}
