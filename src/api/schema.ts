import { readFileSync } from 'node:fs';
import { makeExecutableSchema } from '@graphql-tools/schema';
import { fromEachAnalysis } from '../analyses/fromEachAnalysis.js';
import { packagePath } from '../base/packageFiles.js';
import { addUsualResolvers } from '../resolving/usualResolvers.js';
import { analysisQuery } from './analysisQuery.js';
import { addColumnsResolvers } from './columns/addColumnsResolvers.js';
import { accessResolvers } from './resolvers/access.js';
import { datasetResolvers } from './resolvers/datasets.js';
import { exportResolvers } from './resolvers/exports.js';
import { identifierResolvers } from './resolvers/identifiers.js';
import { importResolvers } from './resolvers/imports.js';
import { laterResultResolvers } from './resolvers/laterResults.js';
import { lookUpResolvers } from './resolvers/lookUps.js';
import { matrixResolvers } from './resolvers/matrices.js';
import { nodeResolvers } from './resolvers/nodes.js';
import { ontologyResolvers } from './resolvers/ontologies.js';
import { outsideResolvers } from './resolvers/outside.js';
import { runResolvers } from './resolvers/runs.js';
import { similarResolvers } from './resolvers/similar.js';

const analysisResolvers = await fromEachAnalysis(async (description, query) => [
  { Query: { [query]: analysisQuery(query, (await description.method()).name) } },
  (await description.resolvers()).resolvers,
]);

export const schema = makeExecutableSchema({
  typeDefs: readFileSync(packagePath('dist/schema.graphql'), 'utf8'),
  resolvers: [
    ontologyResolvers,
    datasetResolvers,
    importResolvers,
    runResolvers,
    matrixResolvers,
    lookUpResolvers,
    laterResultResolvers,
    nodeResolvers,
    identifierResolvers,
    outsideResolvers,
    similarResolvers,
    exportResolvers,
    accessResolvers,
    ...analysisResolvers.flat(2),
  ],
  inheritResolversFromInterfaces: true,
});
addUsualResolvers(schema);
addColumnsResolvers(schema);
