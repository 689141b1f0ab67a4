import { quote } from '../../wording.js';
import { inferNumberStyle, isNumber, toPlainNumber } from '../table/numbers.js';

export interface SampleAttribute {
  name: string;
  /** In the order of the matrix's samples. */
  values: (string | null)[];
  /** The order of its values, if the file gives one. */
  levels?: string[];
}

/** Fewer spellings than in a matrix, because "none", "-" and "Na" are levels of real attributes. GDC writes '--. */
const MISSING = /^(|NA|na|N\/A|n\/a|#N\/A|<NA>|NaN|nan|NULL|'--)$/;

/** The cells as they are, except that a column of numbers gets decimal points and loses its thousands separators. */
export function attributeOf(
  name: string,
  cells: readonly string[],
  { doubtPoints = false, notes }: { doubtPoints?: boolean; notes: string[] },
): SampleAttribute {
  const values = cells.map((cell) => (MISSING.test(cell) ? null : cell));
  const present = values.filter((value) => value !== null);
  if (!present.every(isNumber)) return { name, values };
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
