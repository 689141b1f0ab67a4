// Writes the TypeScript types of the schema's inputs and resolvers.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { codegen } from '@graphql-codegen/core';
import * as typescript from '@graphql-codegen/typescript';
import * as typescriptResolvers from '@graphql-codegen/typescript-resolvers';
import { parse } from 'graphql';
import { joinSchemaParts } from './schemaParts.js';

const schema = parse(joinSchemaParts());

// A resolver's parent is the type that a file in api/models exports under the GraphQL type's name.
const mappers = {};
for (const file of readdirSync('src/api/models')) {
  const models = readFileSync(`src/api/models/${file}`, 'utf8').matchAll(/^export (?:type|interface) (\w+)Model\b/gm);
  for (const [, name] of models) mappers[name] = `../api/models/${file.replace(/ts$/, 'js')}#${name}Model`;
}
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
    optionalResolveType: true,
    addInterfaceFieldResolverTypes: true,
    avoidOptionals: { defaultValue: true },
    maybeValue: 'T | null | undefined',
    scalars: { ID: 'string', DateTime: 'Date', JSON: 'unknown' },
  },
});
mkdirSync('src/generated', { recursive: true });
writeFileSync(filename, source);
