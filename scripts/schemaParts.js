import { readdirSync, readFileSync } from 'node:fs';
import { buildSchema, printSchema } from 'graphql';

/** The parts in schema/ as one document, with every extension folded into its type. */
export function joinSchemaParts() {
  const parts = readdirSync('schema')
    .sort()
    .map((name) => readFileSync(`schema/${name}`, 'utf8'));
  return `${printSchema(buildSchema(parts.join('\n')))}\n`;
}
