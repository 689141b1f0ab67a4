export interface NumberStyle {
  decimalMark: '.' | ',';
  /** Whether the other mark separates thousands. */
  grouped: boolean;
}

const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const WITH_COMMA = /^[+-]?(\d+(,\d*)?|,\d+)(e[+-]?\d+)?$/i;
const COMMA_GROUPS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const POINT_GROUPS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/;
const SPACE_GROUPS = /^[+-]?[1-9]\d{0,2}([\s'’]\d{3})+([.,]\d+)?$/;
const MISSING = /^(|na|n\/a|#n\/a|<na>|-?nan|null|none|-{1,3}|\.|\?)$/i;

/** So many values, all with three digits after their mark and none without, are not thousands. */
const ENOUGH_TO_TELL = 50;
/** So many whole numbers, with no other kind of decimal among them, make a table of counts. */
const ENOUGH_WHOLE_NUMBERS = 20;

export function isMissingValue(cell: string): boolean {
  return MISSING.test(cell);
}

function normalize(cell: string): string {
  const signed = cell.replace('−', '-');
  return SPACE_GROUPS.test(signed) ? signed.replace(/[\s'’]/g, '') : signed;
}

/** Whether a cell is a number in any style. */
export function isNumber(cell: string): boolean {
  if (PLAIN.test(cell)) return true;
  const text = normalize(cell);
  return [PLAIN, WITH_COMMA, COMMA_GROUPS, POINT_GROUPS].some((pattern) => pattern.test(text));
}

/** The number with a decimal point and no thousands separators; null if the cell is no number in this style. */
export function toPlainNumber(cell: string, { decimalMark, grouped }: NumberStyle): string | null {
  if (decimalMark === '.' && PLAIN.test(cell)) return cell;
  const text = normalize(cell);
  if (decimalMark === '.') {
    if (grouped && COMMA_GROUPS.test(text)) return text.replaceAll(',', '');
    return PLAIN.test(text) ? text : null;
  }
  const isValid = WITH_COMMA.test(text) || (grouped && POINT_GROUPS.test(text));
  return isValid ? text.replaceAll('.', '').replace(',', '.') : null;
}

/**
 * Tells the decimal mark from the cells that can be read in one way only. If there are none, gives a cell such as
 * "1,234" that can be read in two. "1.234" is doubted only beside whole numbers, and in few cells only if `doubtPoints`.
 * With `mayBeCounts`, "1,520" beside "87" is thousands: a program that writes 87 without decimals would write 1,52.
 */
export function inferNumberStyle(
  cells: Iterable<string>,
  { doubtPoints, mayBeCounts = false }: { doubtPoints: boolean; mayBeCounts?: boolean },
): NumberStyle | { ambiguous: string } {
  const votes = { '.': 0, ',': 0 };
  const grouped = { '.': false, ',': false };
  const doubtful = { '.': [] as string[], ',': [] as string[] };
  let wholeCount = 0;
  let hasUngroupedThousands = false;
  for (const cell of cells) {
    const text = normalize(cell);
    if (/^[+-]?\d+$/.test(text)) {
      if (Number(text) !== 0) wholeCount++;
      if (Math.abs(Number(text)) >= 1000) hasUngroupedThousands = true;
    } else if (PLAIN.test(text)) {
      if (POINT_GROUPS.test(text)) doubtful['.'].push(cell);
      else if (text.includes('.')) votes['.']++;
    } else if (WITH_COMMA.test(text)) {
      if (COMMA_GROUPS.test(text)) doubtful[','].push(cell);
      else votes[',']++;
    } else if (COMMA_GROUPS.test(text) || POINT_GROUPS.test(text)) {
      const mark = COMMA_GROUPS.test(text) ? '.' : ',';
      votes[mark]++;
      grouped[mark] = true;
    }
  }
  // Doubtful cells side with their mark, so that one stray cell is the one refused.
  const support = (mark: '.' | ','): number => votes[mark] + doubtful[mark].length;
  const settle = (mark: '.' | ','): NumberStyle | { ambiguous: string } => {
    const isTelling =
      doubtful[mark].some((cell) => cell.endsWith('0')) || (mark === ',' && wholeCount >= ENOUGH_WHOLE_NUMBERS);
    const areThousands = mayBeCounts && wholeCount > 0 && !hasUngroupedThousands && isTelling;
    return areThousands ? { decimalMark: mark === ',' ? '.' : ',', grouped: true } : { ambiguous: doubtful[mark][0] };
  };
  if (grouped['.'] !== grouped[',']) return { decimalMark: grouped['.'] ? '.' : ',', grouped: true };
  if (support(',') > support('.')) {
    const isSure = votes[','] > 0 || (wholeCount === 0 && doubtful[','].length >= ENOUGH_TO_TELL);
    return isSure ? { decimalMark: ',', grouped: false } : settle(',');
  }
  const mayBeThousands = votes['.'] === 0 && wholeCount > 0;
  const areCounts = mayBeCounts && wholeCount >= ENOUGH_WHOLE_NUMBERS && !hasUngroupedThousands;
  if (mayBeThousands && doubtful['.'].length >= (doubtPoints || areCounts ? 1 : ENOUGH_TO_TELL)) {
    return settle('.');
  }
  return { decimalMark: '.', grouped: false };
}
