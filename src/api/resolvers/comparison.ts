import type { Resolvers } from '../../generated/graphql.js';
import { contrastResolvers } from './contrasts.js';

export const comparisonResolvers: Resolvers[] = [contrastResolvers];
