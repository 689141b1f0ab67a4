import { compareText } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import { listed, unknownName } from '../../base/wording.js';
import { wordsOf } from '../../formats/table/headings.js';
import type { AttributeKind } from '../../generated/prisma/client.js';
import { digestOf } from '../../store/digestOf.js';

export interface AttributeContent {
  name: string;
  kind: AttributeKind;
  /** The distinct values, in order. */
  levels: string[];
  reference: string | null;
  /** By sample position. */
  values: (string | null)[];
  digest: string;
}

export interface AttributeType {
  kind?: AttributeKind;
  /** For an ordered attribute; values that it lacks come last. */
  levels?: readonly string[];
  reference?: string | null;
}

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i;
const NAMES_A_LABEL =
  /(^| )(batch|plate|run|lane|chip|slide|site|cent(er|re)|cohort|group|cluster|class|type|replicate|rep|pair|subject|patient|donor|individual|animal|id|code)( ?(id|no|number|\d+))?$/;

/** Numbers by value, before text; text without regard to case and with "d7" before "d14". */
function compareLevels(first: string, second: string): number {
  const [firstIsNumber, secondIsNumber] = [NUMBER.test(first), NUMBER.test(second)];
  const padded = (text: string): string => text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  return (
    Number(secondIsNumber) - Number(firstIsNumber) ||
    (firstIsNumber ? Number(first) - Number(second) : compareText(padded(first), padded(second))) ||
    compareText(first, second)
  );
}

/**
 * Numbers that only label things are text: batches 1 to 5 fitted as a straight line would leave most of their effect
 * in the data, whereas a true quantity fitted level by level merely costs a little power.
 */
function inferKind(name: string, levels: string[], valueCount: number): AttributeKind {
  if (levels.length === 0 || !levels.every((level) => NUMBER.test(level))) return 'TEXT';
  const start = Number(levels[0]);
  const areCodes =
    (start === 0 || start === 1) &&
    valueCount > levels.length &&
    levels.every((level, index) => Number(level) === start + index);
  return areCodes || levels.some((level) => /^0\d/.test(level)) || NAMES_A_LABEL.test(wordsOf(name))
    ? 'TEXT'
    : 'NUMERIC';
}

/** Gives values their kind (inferred unless stated), their order and the digest that runs are keyed by. */
export function describeAttribute(name: string, values: (string | null)[], type: AttributeType = {}): AttributeContent {
  const present = values.filter((value) => value !== null);
  const distinct = new Set(present);
  let levels = [...distinct].sort(compareLevels);
  const kind = type.kind ?? inferKind(name, levels, present.length);
  if (kind === 'ORDERED') levels = [...new Set([...(type.levels ?? []), ...levels])].filter((l) => distinct.has(l));
  if (kind === 'NUMERIC') {
    const words = levels.filter((level) => !NUMBER.test(level));
    requireInput(words.length === 0, `"${name}" is numeric and cannot hold ${listed(words)}. Make its kind TEXT.`);
  }
  const reference = type.reference ?? null;
  if (reference !== null && !distinct.has(reference)) throw unknownName(`level of "${name}" named`, reference, levels);
  return { name, kind, levels, reference, values, digest: digestOf({ kind, levels, reference, values }) };
}
