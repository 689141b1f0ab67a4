import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  isIntrospectionType,
  isLeafType,
  isListType,
  isObjectType,
} from 'graphql';
import { log } from '../base/log.js';
import type { Role } from '../generated/prisma/client.js';
import type { Context } from '../resolving/Context.js';
import { requiredRole, requireRole } from './access/roles.js';
import { inTimeSlices } from './limits/inTimeSlices.js';

type Resolver = GraphQLFieldResolver<unknown, Context, Record<string, unknown>>;

const unmetered = new WeakMap<object, Resolver>();

/** A field's resolver with its role check, for a caller that counts the values itself. */
export function unmeteredResolverOf(field: object): Resolver {
  return unmetered.get(field)!;
}

function restricted(resolve: Resolver, role: Role): Resolver {
  return (parent, args, context, info) => {
    requireRole(context.caller, role, `\`${info.fieldName}\``);
    return resolve(parent, args, context, info);
  };
}

function metered(resolve: Resolver): Resolver {
  return (parent, args, context, info) => {
    const value = resolve(parent, args, context, info);
    if (value instanceof Promise) return value.then((resolved) => context.budget.spend(resolved, info));
    return context.budget.spend(value, info);
  };
}

/** A list of plain values counts as one field in a wave, though it may hold a value for each of many samples. */
function sliced(resolve: Resolver): Resolver {
  return (parent, args, context, info) => inTimeSlices(() => resolve(parent, args, context, info));
}

/** Logs who changed what. Mutations follow one another, and none is made once the answer is known to be refused. */
function audited(resolve: Resolver): Resolver {
  return async (parent, args, context, info) => {
    if (context.budget.refusal) throw context.budget.refusal;
    const change = (): unknown => resolve(parent, args, context, info);
    if (args.dryRun) return change();
    const result = await (info.fieldName.startsWith('delete')
      ? context.services.keeper.reclaimAfter(change)
      : change());
    const target = args.id ?? args.name ?? args.dataset ?? (args.input as { name?: string } | undefined)?.name;
    log.info({ caller: context.caller.name, mutation: info.fieldName, target }, 'A change was made');
    return result;
  };
}

/** Puts roles and the budget around every resolver, so that they hold on any transport and for any new field. */
export function guardFields(schema: GraphQLSchema): void {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || isIntrospectionType(type)) continue;
    for (const field of Object.values(type.getFields())) {
      const role = requiredRole(type.name, field.name);
      let resolve: Resolver = field.resolve ?? defaultFieldResolver;
      if (type === schema.getMutationType()) resolve = audited(resolve);
      if (role !== 'READER') resolve = restricted(resolve, role);
      const isPlainList = isListType(getNullableType(field.type)) && isLeafType(getNamedType(field.type));
      field.resolve = isPlainList ? sliced(metered(resolve)) : metered(resolve);
      unmetered.set(field, resolve);
      field.subscribe &&= restricted(field.subscribe, role);
    }
  }
}
