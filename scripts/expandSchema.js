// Writes out what the schema's parts leave unsaid, because it is the same everywhere.
import { Kind, parse, print, visit } from 'graphql';
import { rangeOf } from './numberRanges.js';

const argumentsOf = (text) => parse(`type Any { field(${text}): ID }`).definitions[0].fields[0].arguments;

const PAGE_ARGUMENTS = argumentsOf(`
  "Up to 1,000." first: Int! = 50
  "The previous page's \`endCursor\`." after: String
  "Leave out this many items first, to jump to a page." skip: Int`);
const ANALYSIS_ARGUMENTS = argumentsOf(`
  "If false, the answer is null unless the run exists." start: Boolean! = true
  "Without starting it, also make the slow checks that starting would: of its genes' names, and of its size." check: Boolean
  "Seconds to hold the answer while it is unfinished, at most 60." wait: Int! = 0`);

const connectionOf = (item) => `
  "A page of a list."
  type ${item}Connection {
    "The items on this page." nodes: [${item}!]!
    "The items of all pages, as an object with one array for each of \`of\`."
    columns("Fields of an item, with dots between nested ones: \`pValue.log10P\`." of: [String!]!): JSON!
    "On all pages." totalCount: Int!
    "Where this page ends." pageInfo: PageInfo!
  }`;

const analysisOf = (query) => `
  extend enum Analysis { "See \`Query.${query}\`." ${query.replace(/[A-Z]/g, '_$&').toUpperCase()} }`;

const runOf = (query, name) => `
  "A run of \`Query.${query}\`."
  type ${name}Run implements Run { "Null until it has succeeded." result: ${name} }`;

/** What fields and arguments of these names mean, unless they say otherwise. */
const USUAL_MEANINGS = {
  accounting: 'Where the rows went.',
  annotations: "The annotation set's name.",
  digest: 'SHA-256 of its content.',
  direction: 'Which way.',
  filter: 'Conditions that must all hold.',
  id: 'Opaque, and unique across the API.',
  input: 'Invalid input is refused before anything is queued.',
  orderBy: 'What to sort by.',
};

function withUsualMeaning(node) {
  const value =
    [Kind.FIELD_DEFINITION, Kind.INPUT_VALUE_DEFINITION].includes(node.kind) && USUAL_MEANINGS[node.name.value];
  return value && !node.description ? { ...node, description: { kind: Kind.STRING, value } } : node;
}

/** A type has the interfaces of its interfaces, and their fields, in its own words where it repeats one. */
function withInheritedFields(type, definitions) {
  const parents = type.interfaces.map(({ name }) => definitions.find((parent) => parent.name.value === name.value));
  const byName = (nodes) => [...new Map(nodes.map((node) => [node.name.value, node])).values()];
  return {
    ...type,
    interfaces: byName([...type.interfaces, ...parents.flatMap((parent) => parent.interfaces)]),
    fields: byName([...parents.flatMap((parent) => parent.fields), ...type.fields]),
  };
}

function withRangeInWords(field) {
  const value = `${field.description.value} The value must be ${rangeOf(field).wording}.`;
  return { ...field, directives: [], description: { ...field.description, value } };
}

/**
 * A field of the type `XConnection` gets the arguments of a page, and that type is made. A field `x` of the type `XRun`
 * is an analysis: it gets `start` and `wait`, a value in `Analysis`, and that type unless it is written out.
 */
export function expandSchema(document) {
  const additions = new Set();
  const written = new Set(document.definitions.map(({ name }) => name?.value));
  const completed = visit(document, {
    leave(node) {
      const field = withUsualMeaning(node);
      if (rangeOf(field)) return withRangeInWords(field);
      if (field.kind !== Kind.FIELD_DEFINITION) return field;
      const [, item] = /^(\w+)Connection!?$/.exec(print(field.type)) ?? [];
      const isAnalysis = print(field.type).toLowerCase() === `${field.name.value}run`.toLowerCase();
      if (!item && !isAnalysis) return field;
      additions.add(item ? connectionOf(item) : analysisOf(field.name.value));
      if (isAnalysis && !written.has(print(field.type)))
        additions.add(runOf(field.name.value, print(field.type).slice(0, -3)));
      return { ...field, arguments: [...field.arguments, ...(item ? PAGE_ARGUMENTS : ANALYSIS_ARGUMENTS)] };
    },
  });
  const all = [...completed.definitions, ...parse([...additions].join('')).definitions];
  const definitions = all.map((type) =>
    type.kind === Kind.OBJECT_TYPE_DEFINITION ? withInheritedFields(type, all) : type,
  );
  return { kind: Kind.DOCUMENT, definitions };
}
