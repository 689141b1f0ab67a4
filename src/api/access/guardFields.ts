import { defaultFieldResolver, type GraphQLFieldResolver, type GraphQLSchema, isObjectType } from 'graphql';
import type { Context } from '../Context.js';
import { requiredRole, requireRole } from './roles.js';

type Resolver = GraphQLFieldResolver<unknown, Context>;

/** Makes each field that needs more than a reader check its caller first, whichever way it is reached. */
export function guardFields(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values(type.getFields())) {
      const role = requiredRole(type.name, field.name);
      if (role === 'READER') continue;
      const step = field.subscribe ? 'subscribe' : 'resolve';
      const proceed: Resolver = field[step] ?? defaultFieldResolver;
      field[step] = (parent, args, context: Context, info) => {
        requireRole(context.caller, role, `\`${field.name}\``);
        return proceed(parent, args, context, info);
      };
    }
  }
}
