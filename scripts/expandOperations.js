// Writes out what the dashboard's queries leave unsaid, because it is the same everywhere.
import { getNamedType, Kind, parse, print, TypeInfo, visit, visitWithTypeInfo } from 'graphql';

const ROOTS = { run: 'Run', geneSet: 'GeneSet' };

/** Each variable with the type and the default of the argument that it is given to. */
function variablesOf(fragment, schema) {
  const types = new TypeInfo(schema);
  const variables = new Map([['id', '$id: ID!']]);
  const Variable = ({ name: { value: name } }, _key, parent) => {
    const usual = parent.kind === Kind.ARGUMENT && types.getArgument().astNode.defaultValue;
    variables.set(name, `$${name}: ${types.getInputType()}${usual ? ` = ${print(usual)}` : ''}`);
  };
  visit(fragment, visitWithTypeInfo(types, { Variable }));
  return [...variables.values()].join();
}

/** The query that reaches a fragment's type from the id of a run or of a gene set. */
function queryOf(fragment, schema) {
  const [type, selections] = [fragment.typeCondition.name.value, print(fragment.selectionSet)];
  const ways = Object.entries(ROOTS).flatMap(([root, kind]) =>
    schema.getPossibleTypes(schema.getType(kind)).flatMap((owner) => {
      const field = Object.values(owner.getFields()).find((other) => getNamedType(other.type).name === type);
      const inner = owner.name === type ? selections : field && `{ ${field.name} ${selections} }`;
      return inner ? `${root}(id: $id) { ... on ${owner} ${inner} }` : [];
    }),
  );
  return parse(`query ${fragment.name.value}(${variablesOf(fragment, schema)}) { ${ways.join(' ')} }`).definitions[0];
}

/** The query that starts an analysis's run or, with `start: false`, checks its input and says whether it is stored. */
function startOf({ name, type, args }) {
  const input = args.find((argument) => argument.name === 'input').type;
  return parse(`query Start${type.name.slice(0, -3)}($input: ${input}, $start: Boolean!) {
    run: ${name}(input: $input, start: $start, check: true) { ...Started } }`).definitions[0];
}

/** A fragment marked `@query` becomes a query, and each analysis gets its start. */
export function expandOperations(document, schema) {
  const { definitions } = visit(document, {
    FragmentDefinition: {
      leave: (fragment) => (fragment.directives[0]?.name.value === 'query' ? queryOf(fragment, schema) : fragment),
    },
  });
  const analyses = Object.values(schema.getQueryType().getFields()).filter(({ args }) =>
    args.some(({ name }) => name === 'start'),
  );
  return { kind: Kind.DOCUMENT, definitions: [...definitions, ...analyses.map(startOf)] };
}
