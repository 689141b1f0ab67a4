// Writes out what the schema's parts leave unsaid, because it is the same everywhere.
import { Kind, parse, print, visit } from 'graphql';
import { rangeOf } from './numberRanges.js';

const argumentsOf = (text) => parse(`type Any { field(${text}): ID }`).definitions[0].fields[0].arguments;

const PAGE_ARGUMENTS = argumentsOf(`
  "Up to 1,000." first: Int! = 50
  "The previous page's \`endCursor\`." after: String`);
const ANALYSIS_ARGUMENTS = argumentsOf(`
  "If false, the answer is null unless the run exists." start: Boolean! = true
  "Seconds to hold the answer while it is unfinished, at most 60." wait: Int! = 0`);

const connectionOf = (item) => `
  "A page of a list."
  type ${item}Connection {
    "The items on this page." nodes: [${item}!]!
    "On all pages." totalCount: Int!
    "Where this page ends." pageInfo: PageInfo!
  }`;

const analysisOf = (query) => `
  extend enum Analysis { "See \`Query.${query}\`." ${query.replace(/[A-Z]/g, '_$&').toUpperCase()} }`;

/** A type has the fields of its interfaces, in its own words where it repeats one. */
function withInheritedFields(type, definitions) {
  const fields = type.interfaces.flatMap(
    ({ name }) => definitions.find((parent) => parent.name.value === name.value).fields,
  );
  const byName = new Map([...fields, ...type.fields].map((field) => [field.name.value, field]));
  return { ...type, fields: [...byName.values()] };
}

function withRangeInWords(field) {
  const value = `${field.description.value} The value must be ${rangeOf(field).wording}.`;
  return { ...field, directives: [], description: { ...field.description, value } };
}

/**
 * A field of the type `XConnection` gets the arguments of a page, and that type is made. A field `x` of the type `XRun`
 * is an analysis: it gets `start` and `wait`, and a value in `Analysis`.
 */
export function expandSchema(document) {
  const additions = new Set();
  const completed = visit(document, {
    leave(field) {
      if (rangeOf(field)) return withRangeInWords(field);
      if (field.kind !== Kind.FIELD_DEFINITION) return field;
      const [, item] = /^(\w+)Connection!?$/.exec(print(field.type)) ?? [];
      const isAnalysis = print(field.type).toLowerCase() === `${field.name.value}run`.toLowerCase();
      if (!item && !isAnalysis) return field;
      additions.add(item ? connectionOf(item) : analysisOf(field.name.value));
      return { ...field, arguments: [...field.arguments, ...(item ? PAGE_ARGUMENTS : ANALYSIS_ARGUMENTS)] };
    },
  });
  const definitions = completed.definitions.map((definition) =>
    definition.kind === Kind.OBJECT_TYPE_DEFINITION
      ? withInheritedFields(definition, completed.definitions)
      : definition,
  );
  return { kind: Kind.DOCUMENT, definitions: [...definitions, ...parse([...additions].join('')).definitions] };
}
