import { groupBy } from '../../base/collections.js';
import { nameOf, type SheetColumn } from './SheetColumn.js';

/** How MAGE-TAB and Expression Atlas head what they say of a sample. */
const BRACKETED = /^(Factor ?Value|(?:Sample )?Characteristics?|Comment) ?\[(.+)\]$/i;
/** Their columns on protocols and vocabularies, whose headings repeat. */
const BOOKKEEPING =
  /^(Protocol REF|Term Source REF|Term Accession Number|Performer|Unit ?\[.*|.* Ontology Term ?\[.*)$/i;

export function isMageTab(columns: readonly SheetColumn[]): boolean {
  return columns.some(({ heading }) => BRACKETED.test(heading));
}

/** Gives each column its attribute's name for a heading: "Factor Value[dose]" becomes "dose". */
export function nameAttributes(columns: readonly SheetColumn[]): SheetColumn[] {
  if (!isMageTab(columns)) return columns.map((column) => ({ ...column, heading: nameOf(column) }));
  const kept = columns.filter(({ heading }) => !BOOKKEEPING.test(heading));
  const byName = groupBy(kept, (column) => BRACKETED.exec(column.heading)?.[2].trim() ?? nameOf(column));
  return [...byName].flatMap(([name, versions]) => {
    // A factor is usually listed as a characteristic too. Where they differ, the factor is what the study varied.
    const main = versions.find(({ heading }) => /^Factor/i.test(heading)) ?? versions[0];
    const others = versions.filter(({ cells }) => cells.some((cell, entry) => cell !== main.cells[entry]));
    const headings = new Set([name]);
    const distinct = others.map((other) => {
      const heading = headings.has(other.heading) ? `${other.heading} ${other.index + 1}` : other.heading;
      headings.add(heading);
      return { ...other, heading };
    });
    return [{ ...main, heading: name }, ...distinct];
  });
}
