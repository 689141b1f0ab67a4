const LONGEST_QUOTATION = 60;

/** Text from a file, quoted and cut to a length that suits a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTATION ? `${text.slice(0, LONGEST_QUOTATION)}…` : text);
}

/** Such as "1 row" or "4,026 rows". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString('en-US')} ${amount === 1 ? singular : plural}`;
}

/** Such as "a, b and 3 more". */
export function list(items: readonly string[], limit = 10): string {
  const rest = items.length - limit;
  return items.slice(0, limit).join(', ') + (rest > 0 ? ` and ${rest.toLocaleString('en-US')} more` : '');
}

export function listQuoted(items: readonly string[], limit = 10): string {
  return list(items.map(quote), limit);
}
