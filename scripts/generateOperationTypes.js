import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { codegen } from '@graphql-codegen/core';
import * as typedDocumentNode from '@graphql-codegen/typed-document-node';
import * as typescriptOperations from '@graphql-codegen/typescript-operations';
import { buildSchema, isInputObjectType, Kind, parse, print, Source } from 'graphql';
import { expandOperations } from './expandOperations.js';
import { filesEndingIn } from './filesEndingIn.js';
import { rangesModule } from './numberRanges.js';
import { joinSchemaParts, readSchemaParts } from './schemaParts.js';

const DASHBOARD = 'src/web/dashboard';

/** Each input type's default values, so that the forms start from the schema's own. */
function inputDefaults(schema) {
  const defaultsOf = (type) => Object.values(type.getFields()).map(({ name, defaultValue }) => [name, defaultValue]);
  const inputs = Object.values(schema.getTypeMap()).filter(isInputObjectType);
  return Object.fromEntries(inputs.map((type) => [type.name, Object.fromEntries(defaultsOf(type))]));
}

/** Checks the dashboard's .graphql files against the schema, and writes each operation as a typed document. */
export async function generateOperationTypes() {
  const schema = joinSchemaParts();
  const written = filesEndingIn('.graphql', [DASHBOARD]).flatMap(
    (path) => parse(new Source(readFileSync(path, 'utf8'), path)).definitions,
  );
  const document = expandOperations({ kind: Kind.DOCUMENT, definitions: written }, buildSchema(schema));

  const filename = `${DASHBOARD}/generated/operations.ts`;
  const source = await codegen({
    filename,
    schema: parse(schema),
    documents: [{ document }],
    plugins: [{ typescriptOperations: {} }, { typedDocumentNode: {} }],
    pluginMap: { typescriptOperations, typedDocumentNode },
    config: {
      useTypeImports: true,
      documentNodeImport: 'urql#TypedDocumentNode',
      scalars: { ID: 'string', DateTime: 'string', JSON: 'unknown' },
    },
  });
  mkdirSync(`${DASHBOARD}/generated`, { recursive: true });
  writeFileSync(filename, source);
  writeFileSync(`${DASHBOARD}/generated/operations.gql`, print(document));
  writeFileSync(`${DASHBOARD}/generated/ranges.ts`, rangesModule(readSchemaParts()));
  writeFileSync(
    `${DASHBOARD}/generated/defaults.ts`,
    `export const DEFAULTS = ${JSON.stringify(inputDefaults(buildSchema(schema)))} as const;\n`,
  );
}
