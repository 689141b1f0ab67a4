import {
  type FieldNode,
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  isListType,
  type OperationDefinitionNode,
  type SelectionSetNode,
  valueFromASTUntyped,
} from 'graphql';
import { sum } from '../../base/collections.js';
import { MAX_PAGE_SIZE } from '../../resolving/Context.js';
import { argumentText, fieldOf, type Fragments, mergeSelections } from '../../resolving/mergeSelections.js';

/** Names, filters and cursors cost nothing beside their field; a list of genes does. */
const FREE_CHARACTERS = 500;

type Field = GraphQLField<unknown, unknown>;

interface Parent {
  node: { selectionSet?: SelectionSetNode };
  type?: GraphQLNamedType | null;
}

export interface PricedRequest {
  schema: GraphQLSchema;
  fragments: Fragments;
  /** As they were sent, so not yet known to be valid. */
  variables: Record<string, unknown>;
}

/** A size that the field will refuse counts as the nearest that it would take. */
function sizeAskedFor(node: FieldNode, field: Field | undefined, variables: PricedRequest['variables']): number {
  const given = node.arguments?.find(({ name }) => name.value === 'first')?.value;
  const size =
    (given && valueFromASTUntyped(given, variables)) ?? field?.args.find(({ name }) => name === 'first')?.defaultValue;
  return typeof size === 'number' && size > 1 ? Math.min(size, MAX_PAGE_SIZE) : 1;
}

/**
 * How many fields an operation would resolve if every page were full, plus the characters of long arguments. A list
 * without `first` counts as one item; `Budget` counts what it really holds.
 */
export function priceOperation(
  operation: OperationDefinitionNode,
  { schema, fragments, variables: sent }: PricedRequest,
): number {
  const variables = Object.create(null) as PricedRequest['variables'];
  const lengths = new Map<string, number>();
  for (const { variable, defaultValue } of operation.variableDefinitions ?? []) {
    const name = variable.name.value;
    if (lengths.has(name)) continue;
    variables[name] = Object.hasOwn(sent, name) ? sent[name] : defaultValue && valueFromASTUntyped(defaultValue);
    lengths.set(name, JSON.stringify(variables[name] ?? null).length);
  }
  const priceArguments = (node: FieldNode): number => {
    const text = argumentText(node);
    const used = [...text.matchAll(/\$[\s,]*(\w+)/g)].map(([, name]) => lengths.get(name) ?? 0);
    return Math.max(0, text.length + sum(used) - FREE_CHARACTERS);
  };

  const priceBeneath = (parents: Parent[], pageSize: number): number => {
    const { fields } = mergeSelections(
      parents.map(({ node }) => node),
      fragments,
    );
    const prices = [...fields.values()].map((namesakes) => {
      const children = namesakes.map(({ node, typeName }) => {
        const field = fieldOf(typeName ? schema.getType(typeName) : parents[0].type, node.name.value);
        const isList = isListType(getNullableType(field?.type));
        return { node, type: getNamedType(field?.type), isList, size: sizeAskedFor(node, field, variables) };
      });
      const { node, isList, size } = children.reduce((most, child) => (child.size > most.size ? child : most));
      // A connection's `first` is the length of the list within it.
      const beneath = isList ? Math.max(size, pageSize) * priceBeneath(children, 1) : priceBeneath(children, size);
      return 1 + priceArguments(node) + beneath;
    });
    return sum(prices);
  };
  return priceBeneath([{ node: operation, type: schema.getRootType(operation.operation) }], 1);
}
