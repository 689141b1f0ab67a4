// Writes the TypeScript types of schema.graphql's inputs and resolvers.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { codegen } from '@graphql-codegen/core';
import * as typescript from '@graphql-codegen/typescript';
import * as typescriptResolvers from '@graphql-codegen/typescript-resolvers';
import { parse } from 'graphql';

const MODELS = 'src/api/models.ts';
const schema = parse(readFileSync('schema.graphql', 'utf8'));

// A resolver's parent is the type that models.ts exports under the GraphQL type's name.
const modelNames = [...readFileSync(MODELS, 'utf8').matchAll(/^export (?:type|interface) (\w+)Model\b/gm)];
const mappers = Object.fromEntries(modelNames.map(([, name]) => [name, `../api/models.js#${name}Model`]));
for (const { name, interfaces } of schema.definitions) {
  if (interfaces?.some((parent) => parent.name.value === 'Run')) mappers[name.value] = mappers.Run;
}

const filename = 'src/generated/graphql.ts';
const source = await codegen({
  filename,
  schema,
  documents: [],
  plugins: [{ typescript: {} }, { typescriptResolvers: {} }],
  pluginMap: { typescript, typescriptResolvers },
  config: {
    mappers,
    contextType: '../api/Context.js#Context',
    enumsAsTypes: true,
    useTypeImports: true,
    skipTypename: true,
    addInterfaceFieldResolverTypes: true,
    avoidOptionals: { defaultValue: true },
    maybeValue: 'T | null | undefined',
    scalars: { ID: 'string', DateTime: 'Date', JSON: 'unknown' },
  },
});
mkdirSync('src/generated', { recursive: true });
writeFileSync(filename, source);
