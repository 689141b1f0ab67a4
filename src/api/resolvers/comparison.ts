import type { Resolvers } from '../../generated/graphql.js';
import { contrastResolvers } from './contrasts.js';
import { releaseResolvers } from './releases.js';
import { replicationResolvers } from './replication.js';

export const comparisonResolvers: Resolvers[] = [contrastResolvers, replicationResolvers, releaseResolvers];
