// A query is written and typed with `nodes`. It is sent with `columns` in their place, and the rows are put together again.
import { type DocumentNode, type FieldNode, Kind, parseValue, type SelectionSetNode, visit } from 'graphql';

interface Field {
  /** Its column, or for an object that of its `__typename`. */
  path: string;
  /** Only objects of this type have it. */
  onType?: string;
  /** By the name that a row has it under. */
  fields?: Fields;
}
type Fields = Map<string, Field>;
export type Columns = Record<string, unknown[]>;

interface ColumnQuery {
  query: DocumentNode;
  rowsOf: (columns: Columns) => unknown[];
}

function fieldsOf(selection: SelectionSetNode, document: DocumentNode): Fields {
  const gather = ({ selections }: SelectionSetNode, fields: Fields, prefix: string, onType?: string): Fields => {
    for (const node of selections) {
      if (node.kind === Kind.INLINE_FRAGMENT) {
        gather(node.selectionSet, fields, prefix, node.typeCondition?.name.value);
      } else if (node.kind === Kind.FRAGMENT_SPREAD) {
        const fragments = document.definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
        gather(fragments.find(({ name }) => name.value === node.name.value)!.selectionSet, fields, prefix, onType);
      } else {
        const [key, path] = [(node.alias ?? node.name).value, prefix + node.name.value];
        const known = fields.get(key);
        const inner =
          node.selectionSet && gather(node.selectionSet, known?.fields ?? (new Map() as Fields), `${path}.`);
        // A field that is asked of several types is kept for all.
        const only = known && known.onType !== onType ? undefined : onType;
        fields.set(key, { path: inner ? `${path}.__typename` : path, fields: inner, onType: only });
      }
    }
    return fields;
  };
  return gather(selection, new Map(), '');
}

function pathsOf(fields: Fields = new Map()): string[] {
  return [...fields.values()].flatMap((field) => [field.path, ...pathsOf(field.fields)]);
}

/** `type` is the cell of the object's `__typename`: null if there is no object, and a list if there are several. */
function objectOf(fields: Fields, type: unknown, cellOf: (path: string) => unknown): unknown {
  if (type === null) return null;
  if (Array.isArray(type)) {
    return type.map((own, index) => objectOf(fields, own, (path) => (cellOf(path) as unknown[])[index]));
  }
  const object: Record<string, unknown> = {};
  for (const [key, { path, onType, fields: inner }] of fields) {
    if (!onType || onType === type) object[key] = inner ? objectOf(inner, cellOf(path), cellOf) : cellOf(path);
  }
  return object;
}

function columnsField(paths: string[]): FieldNode {
  const [name, of] = ['columns', 'of'].map((value) => ({ kind: Kind.NAME, value }) as const);
  return {
    kind: Kind.FIELD,
    name,
    arguments: [{ kind: Kind.ARGUMENT, name: of, value: parseValue(JSON.stringify(paths)) }],
  };
}

/** The server refuses a fragment that nothing uses. */
function withoutUnusedFragments(document: DocumentNode): DocumentNode {
  const used = new Set<string>();
  visit(document, { FragmentSpread: ({ name }) => void used.add(name.value) });
  const rest = visit(document, { FragmentDefinition: ({ name }) => (used.has(name.value) ? undefined : null) });
  return rest.definitions.length < document.definitions.length ? withoutUnusedFragments(rest) : rest;
}

function convert(document: DocumentNode): ColumnQuery {
  let fields: Fields = new Map();
  let isInnermost = false;
  const query = visit(document, {
    Field: {
      enter: ({ name }) => void (isInnermost ||= name.value === 'nodes'),
      leave({ name, selectionSet }) {
        if (name.value !== 'nodes' || !isInnermost) return undefined;
        isInnermost = false;
        fields = fieldsOf(selectionSet!, document);
        return columnsField(pathsOf(fields));
      },
    },
  });
  return {
    // A copy would keep the key under which urql knows the written query.
    query: { kind: Kind.DOCUMENT, definitions: withoutUnusedFragments(query).definitions },
    rowsOf: (columns) =>
      Object.values(columns)[0].map((_, row) => objectOf(fields, undefined, (path) => columns[path][row])),
  };
}

const converted = new WeakMap<DocumentNode, ColumnQuery>();

/** The same query with its innermost `nodes` as `columns`. Their fields can have no arguments. */
export function inColumns(document: DocumentNode): ColumnQuery {
  if (!converted.has(document)) converted.set(document, convert(document));
  return converted.get(document)!;
}
