// Writes the TypeScript types of the schema's inputs and resolvers.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { codegen } from '@graphql-codegen/core';
import * as typescript from '@graphql-codegen/typescript';
import * as typescriptResolvers from '@graphql-codegen/typescript-resolvers';
import { parse } from 'graphql';
import { filesEndingIn } from './filesEndingIn.js';
import { rangesModule } from './numberRanges.js';
import { joinSchemaParts, readSchemaParts } from './schemaParts.js';

const schema = parse(joinSchemaParts());

// The parent of the resolvers of a type X is what some file exports as `XModel`, or else a row of the table X.
const mappers = {};
const types = new Set(schema.definitions.filter(({ fields }) => fields).map(({ name }) => name.value));
for (const path of filesEndingIn('.prisma', ['prisma/schema'])) {
  for (const [, name] of readFileSync(path, 'utf8').matchAll(/^model (\w+)/gm)) {
    if (types.has(name)) mappers[name] = `./prisma/client.js#${name} as Stored${name}`;
  }
}
for (const path of filesEndingIn('.ts', ['src/analyses', 'src/api', 'src/resolving'])) {
  for (const [, name] of readFileSync(path, 'utf8').matchAll(/^export type (\w+)Model\b/gm)) {
    if (types.has(name)) mappers[name] = `${path.replace(/^src(.*)ts$/, '..$1js')}#${name}Model`;
  }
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
    contextType: '../resolving/Context.js#Context',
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
writeFileSync('src/generated/ranges.ts', rangesModule(readSchemaParts()));
