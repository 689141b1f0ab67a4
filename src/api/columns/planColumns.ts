import {
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  isAbstractType,
  isLeafType,
  isListType,
  isObjectType,
  isRequiredArgument,
} from 'graphql';
import { requireInput } from '../../base/requireInput.js';
import { quote, unknownName } from '../../base/wording.js';

const MAX_COLUMNS = 200;
const MAX_STEPS = 8;

/** Paths as a tree, so that a field which several pass through is resolved once. */
export type Steps = Map<string, { path: string; next: Steps }>;

/** Under an interface, also those that only some of its types have. */
function fieldsOf(schema: GraphQLSchema, type: GraphQLNamedType): GraphQLField<unknown, unknown>[] {
  const owners = isAbstractType(type) ? schema.getPossibleTypes(type) : [type].filter(isObjectType);
  return owners.flatMap((owner) => Object.values(owner.getFields()));
}

function requirePath(schema: GraphQLSchema, item: GraphQLNamedType, path: string): void {
  const names = path.split('.');
  const column = `The column ${quote(path)}`;
  requireInput(names.length <= MAX_STEPS, `${column} has more than ${MAX_STEPS} parts.`);
  let [type, lists] = [item, 0];
  for (const name of names) {
    if (name === '__typename' && !isLeafType(type)) {
      type = schema.getType('String')!;
      continue;
    }
    const fields = fieldsOf(schema, type);
    const namesakes = fields.filter((offered) => offered.name === name);
    const field = namesakes.at(0);
    if (!field) throw unknownName(`field of ${type.name} named`, name, [...new Set(fields.map((each) => each.name))]);
    const isAlike = new Set(namesakes.map((each) => String(each.type).replaceAll('!', ''))).size === 1;
    requireInput(isAlike, `${column} leads through "${name}", whose type varies. Ask for it under \`nodes\`.`);
    type = getNamedType(field.type);
    const needsMore = type.name.endsWith('Connection') || field.args.some(isRequiredArgument);
    requireInput(!needsMore, `${column} leads through "${name}", which takes arguments. Ask for it under \`nodes\`.`);
    // Lists within lists multiply faster than the budget is looked at.
    if (isListType(getNullableType(field.type)) && !isLeafType(type)) lists++;
    requireInput(lists < 2, `${column} leads through two lists. Ask for it under \`nodes\`.`);
  }
  if (isLeafType(type)) return;
  const example = quote(`${path}.${fieldsOf(schema, type)[0].name}`);
  requireInput(false, `${column} must end in a field of ${type.name}, such as ${example}.`);
}

/** Refuses a path that does not lead from the item's type to a plain value. */
export function planColumns(schema: GraphQLSchema, item: GraphQLNamedType, paths: readonly string[]): Steps {
  requireInput(paths.length > 0 && paths.length <= MAX_COLUMNS, `\`of\` must name from 1 to ${MAX_COLUMNS} columns.`);
  const tree: Steps = new Map();
  for (const path of paths) {
    requirePath(schema, item, path);
    let steps = tree;
    for (const name of path.split('.')) {
      if (!steps.has(name)) steps.set(name, { path, next: new Map() });
      steps = steps.get(name)!.next;
    }
  }
  return tree;
}
