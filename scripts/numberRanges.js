// A number of an input states its range once, as `@range(min: 1, max: 20)` or `@range(above: 0, max: 1)`.
import { Kind, print } from 'graphql';

const digits = (number) => number.toLocaleString('en-US');

/** Null for a field without one. */
export function rangeOf({ directives, type }) {
  const directive = directives?.find(({ name }) => name.value === 'range');
  if (!directive) return null;
  const bounds = Object.fromEntries(directive.arguments.map(({ name, value }) => [name.value, Number(value.value)]));
  const { min, above, max } = bounds;
  let wording = `at least ${digits(min ?? 0)}`;
  if (above !== undefined) wording = `above ${digits(above)} and at most ${digits(max)}`;
  else if (max !== undefined) wording = `from ${digits(min)} to ${digits(max)}`;
  return { ...bounds, isWhole: print(type).startsWith('Int'), wording };
}

/** Source for `RANGES`, by input type and field, and for `NESTED`, the types of the fields that lead to further ranges. */
export function rangesModule({ definitions }) {
  const inputs = new Map(
    definitions
      .filter(({ kind }) => kind === Kind.INPUT_OBJECT_TYPE_DEFINITION)
      .map(({ name, fields }) => [name.value, fields]),
  );
  const typeOf = ({ type }) => print(type).replace(/\W/g, '');
  const hasRanges = (type) => inputs.get(type)?.some((field) => rangeOf(field) || hasRanges(typeOf(field)));
  const table = (valueOf) => {
    const ofFields = (fields) => fields.map((field) => [field.name.value, valueOf(field)]).filter(([, value]) => value);
    return JSON.stringify(
      Object.fromEntries([...inputs].map(([name, fields]) => [name, Object.fromEntries(ofFields(fields))])),
    );
  };
  return `export interface Range { min?: number; above?: number; max?: number; isWhole: boolean; wording: string }
export const RANGES: Record<string, Record<string, Range>> = ${table(rangeOf)};
export const NESTED: Record<string, Record<string, string>> = ${table((field) => hasRanges(typeOf(field)) && typeOf(field))};
`;
}
