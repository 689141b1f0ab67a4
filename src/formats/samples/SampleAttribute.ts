import { compareText, groupBy } from '../../base/collections.js';
import { joined, listed, quote } from '../../base/wording.js';
import { inferNumberStyle, isNumber, toPlainNumber } from '../table/numbers.js';

export interface SampleAttribute {
  name: string;
  /** In the order of the matrix's samples. */
  values: (string | null)[];
  /** The order of its values, if the file gives one. */
  levels?: string[];
  /** Whether the file shows that it names the patient or specimen that each sample is from. */
  namesSource?: boolean;
}

/** Fewer spellings than in a matrix, because "none", "-" and "Na" are levels of real attributes. GDC writes '--. */
const MISSING = /^(|NA|na|N\/A|n\/a|#N\/A|<NA>|NaN|nan|NULL|'--)$/;
/** TCGA's reasons for a gap, and the errors of a spreadsheet. */
const NO_VALUE = /^(\[(not [a-z ]+|unknown|discrepancy|pending)\]|#(DIV\/0!|VALUE!|REF!|NUM!|NULL!|NAME\?))$/i;
/** Among words these may be levels. Among numbers they can only stand for a gap. */
const NO_NUMBER =
  /^(\[\D*\]|#\D+|[-–—.?*_/ ]+|n[./ ]?[ad]\.?|nan|null|unk(nown)?|missing|not[ _][a-z_ ]+|undetermined|unavailable)$/i;

/** In genotypes such as "Aa" and "AABB", and in alleles such as "A" and "a", the case is the meaning. */
const CASE_MATTERS = /^(((\p{L})\W?\3\W?)+|[^fmny\P{L}])$/u;

/** An attribute from the cells of a file: numbers in one style, and each level in one spelling. */
export function attributeOf(
  name: string,
  cells: readonly string[],
  options: { doubtPoints?: boolean; notes: string[] },
): SampleAttribute {
  const tidy = cells.map((cell) => cell.normalize().replace(/\s/g, ' '));
  return inOneSpelling(withPlainNumbers(name, tidy, options), options.notes);
}

/** Stored values with some cells typed anew. Those are cleaned as a file's are, and take the spelling of a level that stays. */
export function withTypedCells(
  stored: readonly (string | null)[],
  typed: ReadonlyMap<number, string>,
): (string | null)[] {
  const kept = new Set(stored.filter((value, index): value is string => value !== null && !typed.has(index)));
  const spellings = new Map([...kept].map((value) => [keyOf(value), value]));
  const cells = stored.map((value, index) => typed.get(index) ?? value ?? '');
  return attributeOf('', cells, { notes: [] }).values.map((cleaned, index) => {
    if (!typed.has(index)) return stored[index];
    return kept.has(cells[index]) ? cells[index] : cleaned && (spellings.get(keyOf(cleaned)) ?? cleaned);
  });
}

/** Equal for the spellings of one level. */
const keyOf = (value: string): string =>
  CASE_MATTERS.test(value.toLowerCase())
    ? value
    : value
        .normalize('NFKC')
        .toLowerCase()
        .replace(/ +/g, ' ')
        .replace(/(?<=\p{L})\.$/u, '')
        .replace(/^(-?\d+)\.0+$/, '$1');

/** "Control" and "control", or "2" and "2.0", would make two groups of one. The commonest spelling stands for all. */
function inOneSpelling({ name, values }: SampleAttribute, notes: string[]): SampleAttribute {
  const counts = groupBy(
    values.filter((value) => value !== null),
    (value) => value,
  );
  const byUse = [...counts.keys()].sort((a, b) => counts.get(b)!.length - counts.get(a)!.length || compareText(a, b));
  const spellings = groupBy(byUse, keyOf);
  const merged = [...spellings.values()].flatMap(([usual, ...others]) =>
    others.map((other) => `${quote(other)} as ${quote(usual)}`),
  );
  if (merged.length === 0) return { name, values };
  notes.push(`In column ${quote(name)}, read ${joined(merged, 5)}.`);
  return { name, values: values.map((value) => value && spellings.get(keyOf(value))![0]) };
}

/** The cells as they are, except that a column of numbers gets decimal points and loses its thousands separators. */
function withPlainNumbers(
  name: string,
  cells: readonly string[],
  { doubtPoints = false, notes }: { doubtPoints?: boolean; notes: string[] },
): SampleAttribute {
  const given = cells.map((cell) => (MISSING.test(cell) || NO_VALUE.test(cell) ? null : cell));
  const words = given.filter((value) => value !== null && !isNumber(value)) as string[];
  const present = given.filter((value) => value !== null && isNumber(value)) as string[];
  const isNumeric = present.length > 0 && words.every((word) => NO_NUMBER.test(word));
  const gaps = new Set([...cells.filter((cell) => NO_VALUE.test(cell)), ...(isNumeric ? words : [])]);
  if (gaps.size > 0) notes.push(`In column ${quote(name)}, read ${listed([...gaps], 5)} as missing.`);
  const values = given.map((value) => (gaps.has(value!) ? null : value));
  if (!isNumeric) return { name, values };
  const style = inferNumberStyle(present, { doubtPoints });
  if ('ambiguous' in style) {
    notes.push(
      `Column ${quote(name)} was kept as written: the mark in ${quote(style.ambiguous)} could be for decimals or thousands.`,
    );
    return { name, values };
  }
  if (present.some((value) => toPlainNumber(value, style) === null)) {
    notes.push(`Column ${quote(name)} was kept as written: it mixes points and commas.`);
    return { name, values };
  }
  if (style.decimalMark === ',') notes.push(`Commas in column ${quote(name)} were read as decimal marks.`);
  return { name, values: values.map((value) => value && toPlainNumber(value, style)) };
}
