import { readFileSync } from 'node:fs';
import { makeExecutableSchema } from '@graphql-tools/schema';
import { packagePath } from '../base/packageFiles.js';
import { accessResolvers } from './resolvers/access.js';
import { biclusteringResolvers } from './resolvers/biclustering.js';
import { classificationResolvers } from './resolvers/classification.js';
import { comparisonResolvers } from './resolvers/comparison.js';
import { datasetResolvers } from './resolvers/datasets.js';
import { differentialExpressionResolvers } from './resolvers/differentialExpression.js';
import { enrichmentResolvers } from './resolvers/enrichment.js';
import { explanationResolvers } from './resolvers/explanations.js';
import { exportResolvers } from './resolvers/exports.js';
import { identifierResolvers } from './resolvers/identifiers.js';
import { importResolvers } from './resolvers/imports.js';
import { lookUpResolvers } from './resolvers/lookUps.js';
import { matrixResolvers } from './resolvers/matrices.js';
import { ontologyResolvers } from './resolvers/ontologies.js';
import { preclusteringResolvers } from './resolvers/preclustering.js';
import { predictionResolvers } from './resolvers/prediction.js';
import { qualityResolvers } from './resolvers/quality.js';
import { runResolvers } from './resolvers/runs.js';

export const schema = makeExecutableSchema({
  typeDefs: readFileSync(packagePath('dist/schema.graphql'), 'utf8'),
  resolvers: [
    ontologyResolvers,
    datasetResolvers,
    importResolvers,
    runResolvers,
    matrixResolvers,
    qualityResolvers,
    preclusteringResolvers,
    biclusteringResolvers,
    differentialExpressionResolvers,
    enrichmentResolvers,
    classificationResolvers,
    explanationResolvers,
    predictionResolvers,
    lookUpResolvers,
    identifierResolvers,
    exportResolvers,
    ...comparisonResolvers,
    accessResolvers,
  ],
  inheritResolversFromInterfaces: true,
});
