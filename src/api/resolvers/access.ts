import { requireInput, requireName } from '../../base/requireInput.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Caller } from '../../resolving/Caller.js';
import { idOf } from '../../resolving/fields.js';
import { createToken, deleteAllTokens, isActive, listTokens, revokeToken } from '../../store/tokens.js';
import { hasRole, requiredRole } from '../access/roles.js';

export type ViewerModel = Caller;

const DAY_MS = 24 * 60 * 60 * 1000;
const MAX_DAYS = 36_500;

function expiryAfter(days: number): Date {
  requireInput(days > 0 && days <= MAX_DAYS, `\`days\` must be above 0 and at most ${MAX_DAYS}, not ${days}.`);
  return new Date(Date.now() + days * DAY_MS);
}

export const accessResolvers: Resolvers = {
  Query: {
    viewer: (_, _args, { caller }) => caller,
    tokens: (_, _args, { db }) => listTokens(db),
  },
  Mutation: {
    createToken: (_, { name, role, days }, { store }) =>
      createToken(store, {
        name: requireName('a token', name),
        role,
        expiresAt: days == null ? null : expiryAfter(days),
      }),
    revokeToken: (_, { name }, { db }) => revokeToken(db, name),
    deleteAllTokens: (_, _args, { db }) => deleteAllTokens(db),
  },
  Viewer: {
    mutations: (caller, _args, _context, { schema }) =>
      Object.keys(schema.getMutationType()!.getFields()).filter((name) =>
        hasRole(caller, requiredRole('Mutation', name)),
      ),
  },
  Token: {
    id: idOf('token'),
    active: isActive,
  },
};
