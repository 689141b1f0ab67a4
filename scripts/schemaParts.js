import { readdirSync, readFileSync } from 'node:fs';
import { buildASTSchema, printSchema } from 'graphql';
import { expandSchema } from './expandSchema.js';

/** The parts in schema/ as one document, with every extension folded into its type. */
export function joinSchemaParts() {
  const parts = readdirSync('schema')
    .sort()
    .map((name) => readFileSync(`schema/${name}`, 'utf8'));
  return `${printSchema(buildASTSchema(expandSchema(parts.join('\n'))))}\n`;
}
