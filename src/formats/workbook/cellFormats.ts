/** Turns the number in a cell into the text that stands for it in a table. */
export type CellFormat = (value: number) => string;

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const DAY_MS = 86_400_000;
const LAST_DAY = 2_958_465;

/** The built-in formats that matter here, by their number (ECMA-376 part 1, 18.8.30). */
function builtInCode(id: number): string {
  if (id === 16) return 'd-mmm';
  if (id === 17) return 'mmm-yy';
  if ((id >= 18 && id <= 21) || id === 45 || id === 47) return 'h:mm:ss';
  const isDate = id === 14 || id === 15 || id === 22 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return isDate ? 'yyyy-mm-dd' : '';
}

/**
 * Numbers keep every digit, however they are shown. A date is written as one, so that a symbol such as SEPT2 that the
 * spreadsheet took for a date can be repaired, and a value that it took for one is refused and not read as 45,000.
 */
export function cellFormat(
  id: number,
  customCode: string | undefined,
  { from1904 }: { from1904: boolean },
): CellFormat {
  const code = (customCode ?? builtInCode(id)).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '').toLowerCase();
  if (/^00+$/.test(code)) {
    return (value) =>
      String(value).padStart(Number.isInteger(value) && value >= 0 ? Math.min(code.length, 30) : 0, '0');
  }
  if (!/[dyhs]|mmm/.test(code) || /[0#?](?<!s\.0+)|general|standard/.test(code)) return String;
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  return (value) => {
    if (!(value >= 0 && value <= LAST_DAY)) return String(value);
    const date = new Date(epoch + Math.round((value * DAY_MS) / 1000) * 1000);
    const [day, time] = date.toISOString().split(/[T.]/);
    const month = MONTHS[date.getUTCMonth()];
    if (!/[dy]|mmm/.test(code)) return time;
    if (!code.includes('y')) return `${date.getUTCDate()}-${month}`;
    if (!code.includes('d')) return `${month}-${day.slice(2, 4)}`;
    return time === '00:00:00' ? day : `${day} ${time}`;
  };
}
