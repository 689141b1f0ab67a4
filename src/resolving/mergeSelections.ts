import {
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLField,
  type GraphQLNamedType,
  isInterfaceType,
  isObjectType,
  Kind,
  type SelectionSetNode,
} from 'graphql';

export type Fragments = Partial<Record<string, FragmentDefinitionNode>>;

export interface SelectedField {
  node: FieldNode;
  /** The type that the innermost fragment around it names. */
  typeName?: string;
  /** How many fragments lie around it. */
  nesting: number;
}

export interface MergedSelections {
  /** By their name in the answer. */
  fields: Map<string, SelectedField[]>;
  /** Inline and spread. */
  fragmentCount: number;
}

/**
 * The fields beneath these nodes as execution merges them (the specification's CollectFields), whatever the object's
 * type and the directives. It copes with invalid documents, since limits come before validation.
 */
export function mergeSelections(
  parents: readonly { selectionSet?: SelectionSetNode }[],
  fragments: Fragments,
): MergedSelections {
  const merged: MergedSelections = { fields: new Map(), fragmentCount: 0 };
  const spread = new Set<string>();
  const scopes: { set?: SelectionSetNode; typeName?: string; nesting: number }[] = parents.map(({ selectionSet }) => ({
    set: selectionSet,
    nesting: 0,
  }));
  for (const { set, typeName, nesting } of scopes) {
    for (const node of set?.selections ?? []) {
      if (node.kind === Kind.FIELD) {
        const name = (node.alias ?? node.name).value;
        if (!merged.fields.has(name)) merged.fields.set(name, []);
        merged.fields.get(name)!.push({ node, typeName, nesting });
        continue;
      }
      merged.fragmentCount++;
      if (node.kind === Kind.FRAGMENT_SPREAD && spread.has(node.name.value)) continue;
      if (node.kind === Kind.FRAGMENT_SPREAD) spread.add(node.name.value);
      const fragment = node.kind === Kind.FRAGMENT_SPREAD ? fragments[node.name.value] : node;
      const condition = fragment?.typeCondition?.name.value ?? typeName;
      scopes.push({ set: fragment?.selectionSet, typeName: condition, nesting: nesting + 1 });
    }
  }
  return merged;
}

export function fieldOf(
  type: GraphQLNamedType | null | undefined,
  name: string,
): GraphQLField<unknown, unknown> | undefined {
  return isObjectType(type) || isInterfaceType(type) ? type.getFields()[name] : undefined;
}

/** A field's arguments and directives as they were written. */
export function argumentText({ loc, name, selectionSet }: FieldNode): string {
  return loc!.source.body.slice(name.loc!.end, selectionSet?.loc!.start ?? loc!.end);
}
