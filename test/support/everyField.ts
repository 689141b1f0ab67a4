import {
  getNamedType,
  getNullableType,
  isAbstractType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isRequiredArgument,
} from 'graphql';

/** A literal that is valid for the type, and names nothing that exists. */
function placeholder(wrapped) {
  const type = getNullableType(wrapped);
  if (isListType(type)) return `[${placeholder(type.ofType)}]`;
  if (isEnumType(type)) return type.getValues()[0].name;
  if (!isInputObjectType(type)) return { Int: '1', Float: '1', Boolean: 'false' }[type.name] ?? '"nothing"';
  const fields = Object.values(type.getFields());
  const needed = type.isOneOf ? fields.slice(0, 1) : fields.filter(isRequiredArgument);
  return `{ ${needed.map((field) => `${field.name}: ${placeholder(field.type)}`).join()} }`;
}

function valuesAt(value, path) {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, path));
  if (value == null) return [];
  return path.length === 0 ? [value] : valuesAt(value[path[0]], path.slice(1));
}

/**
 * Operations that together select every field of every type in the schema. Each type is reached by a path on which
 * `send` finds real objects, if there is one. `known` has arguments as text, by `Type.field` or by an argument's name.
 */
export async function operationsForEveryField(schema, known, send) {
  const roots = {
    query: schema.getQueryType(),
    mutation: schema.getMutationType(),
    subscription: schema.getSubscriptionType(),
  };
  const filled = Object.entries(roots).map(([kind, type]) => ({
    kind,
    type,
    path: [],
    wrap: (inner) => `${kind} { ${inner} }`,
  }));
  const empty = [];
  const visited = new Set();
  const operations = [];

  const select = (type, field) => {
    const required = field.args.filter(isRequiredArgument);
    const given = required.map(({ name, type }) => `${name}: ${known[name] ?? placeholder(type)}`).join();
    const text = known[`${type.name}.${field.name}`] ?? given;
    return text ? `${field.name}(${text})` : field.name;
  };

  for (let place = filled.shift(); place; place = filled.shift() ?? empty.shift()) {
    const { kind, type, path, wrap } = place;
    if (visited.has(type)) continue;
    visited.add(type);
    // A field that may refuse its arguments goes alone, so that it cannot take others' values with it.
    const fields = Object.values(type.getFields());
    const alone = fields.filter((field) => path.length === 0 || field.args.some(isRequiredArgument));
    const groups = [...alone.map((field) => [field]), fields.filter((field) => !alone.includes(field))];
    for (const group of groups.filter(({ length }) => length > 0)) {
      const parts = group.map(
        (field) => select(type, field) + (isLeafType(getNamedType(field.type)) ? '' : ' { __typename }'),
      );
      const text = wrap(parts.join(' '));
      const { data } = kind === 'query' ? await send(text) : {};
      const isFilled = valuesAt(data, path).length > 0;
      operations.push({
        kind,
        root: path[0] ?? group[0].name,
        path,
        text,
        isFilled,
        fields: group.map(({ name }) => `${type.name}.${name}`),
      });
      for (const field of group.filter((each) => !isLeafType(getNamedType(each.type)))) {
        const named = getNamedType(field.type);
        const found = valuesAt(data, [...path, field.name]).map(({ __typename }) => __typename);
        for (const child of isAbstractType(named) ? schema.getPossibleTypes(named) : [named]) {
          const wrapChild = (inner) => wrap(`${select(type, field)} { ... on ${child.name} { ${inner} } }`);
          (found.includes(child.name) ? filled : empty).push({
            kind,
            type: child,
            path: [...path, field.name],
            wrap: wrapChild,
          });
        }
      }
    }
  }
  return operations;
}
