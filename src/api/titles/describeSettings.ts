import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import {
  buildSchema,
  getNamedType,
  type GraphQLInputField,
  type GraphQLInputObjectType,
  type GraphQLSchema,
  isEnumType,
  isInputObjectType,
} from 'graphql';
import { packagePath } from '../../base/packageFiles.js';
import { inDigits, inWords } from '../../base/wording.js';
import type { CrossingInput, SampleFilter } from '../../generated/graphql.js';

type Input = Record<string, unknown>;
/** Whether a title leaves out this field, named as `Type.field`. */
type Omits = (field: string) => boolean;

const FEW = 3;

/** The resolvers need titles, so the served schema cannot be imported here. */
let schema: GraphQLSchema | undefined;

function describeFilter({ attribute, values }: SampleFilter): string {
  return values.length > FEW ? `${values.length} levels of ${attribute}` : `${attribute} ${values.join(' or ')}`;
}

function describeCrossing({ attribute, levels }: CrossingInput): string {
  return levels ? describeFilter({ attribute, values: levels }) : attribute;
}

function describeField({ name, type }: GraphQLInputField, value: unknown, omits: Omits): string[] {
  const named = getNamedType(type);
  const words = name.replace(/[A-Z]/g, ' $&').toLowerCase();
  if (named.name === 'SampleFilter') return (value as SampleFilter[]).map(describeFilter);
  if (named.name === 'CrossingInput') return [`depending on ${describeCrossing(value as CrossingInput)}`];
  if (named.name === 'ScoresInput')
    return ['scores of sets', ...describeFields(named as GraphQLInputObjectType, value as Input, omits)];
  if (Array.isArray(value) && value.length > FEW) return [`${inDigits(value.length)} ${words}`];
  if (typeof value === 'boolean') return [value ? words : `no ${words}`];
  if (isInputObjectType(named) && !Array.isArray(value)) return describeFields(named, value as Input, omits);
  const items = [value].flat().map((item) => {
    if (isEnumType(named)) return inWords(item as string);
    return isInputObjectType(named) ? Object.values(item as Input).join('=') : item;
  });
  return items.length > 0 ? [`${words} ${items.join(' and ')}`] : [];
}

function describeFields(type: GraphQLInputObjectType, input: Input, omits: Omits): string[] {
  return Object.values(type.getFields()).flatMap((field) => {
    const value = input[field.name];
    const isUsual = value == null || isDeepStrictEqual(value, field.defaultValue);
    return isUsual || omits(`${type.name}.${field.name}`) ? [] : describeField(field, value, omits);
  });
}

/** Each setting of an input that is not the schema's default, in a few words: "min term size 10". */
export function describeSettings(type: string, input: object, omits: Omits): string[] {
  schema ??= buildSchema(readFileSync(packagePath('dist/schema.graphql'), 'utf8'), { assumeValid: true });
  return describeFields(schema.getType(type) as GraphQLInputObjectType, input as Input, omits);
}

/** The settings of a comparison's contrasts, each with the numbers of those that have it unless all do. */
export function describeContrasts(contrasts: readonly object[], omits: Omits): string[] {
  const ofEach = contrasts.map((contrast) => describeSettings('GroupsInput', contrast, omits));
  const settings = [...new Set(ofEach.flat())].map((setting) => {
    const numbers = ofEach.flatMap((own, index) => (own.includes(setting) ? index + 1 : []));
    if (numbers.length === contrasts.length) return setting;
    if (numbers.length > FEW) return `${setting} in ${numbers.length} contrasts`;
    return `${setting} in contrast${numbers.length > 1 ? 's' : ''} ${numbers.join(' and ')}`;
  });
  return settings.length > FEW ? [`${inDigits(settings.length)} settings of contrasts`] : settings;
}
