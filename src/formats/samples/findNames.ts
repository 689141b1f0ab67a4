import { indexOfEach } from '../../base/collections.js';
import { quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import { isLabelHeading, isSubjectHeading } from '../table/headings.js';
import type { Table } from '../table/Table.js';
import { matchCount, matchNames } from './matchNames.js';
import { nameOf, type SheetColumn } from './SheetColumn.js';

/** The column by which a sheet's entries belong to the samples. */
export interface FoundNames {
  column: SheetColumn;
  /** What the sheet knows each sample by. */
  known: readonly string[];
  /** For each sample, the first entry that has its name, or -1. */
  matches: number[];
  /** Whether that is a name which samples may share, such as their patient's. */
  isShared?: boolean;
}

/** A TCGA barcode up to its vial, its sample and its patient. R writes its hyphens as dots. */
const BARCODE_PARTS = ['-\\d\\d[A-Z]', '-\\d\\d', ''].map(
  (ending) => new RegExp(`^(TCGA|TARGET)-\\w\\w-[A-Z\\d]{4,6}${ending}`, 'i'),
);

/** Either list may repeat a name: a sheet has a line for each lane, and samples share a patient. */
function matchEntries(names: readonly string[], entries: readonly string[]): number[] {
  const [distinctNames, distinctEntries] = [names, entries].map((list) => [...new Set(list)]);
  const matches = matchNames(distinctNames, distinctEntries);
  const positions = indexOfEach(distinctNames);
  const fromEnd = indexOfEach(entries.toReversed());
  return names.map((name) => {
    const match = matches[positions.get(name)!];
    return match < 0 ? -1 : entries.length - 1 - fromEnd.get(distinctEntries[match])!;
  });
}

/** The column that matches the most samples. */
export function findNames(
  { file, header }: Table,
  columns: readonly SheetColumn[],
  known: readonly string[],
): FoundNames | undefined {
  const [best, ...others] = columns
    .map((column) => {
      const matches = matchEntries(known, column.cells);
      return { column, matches, known, score: matchCount(matches), isNamed: isLabelHeading(column.heading) };
    })
    .sort((a, b) => b.score - a.score || Number(b.isNamed) - Number(a.isNamed));
  if (best.score === 0) return undefined;
  const rival = others.find(
    ({ score, isNamed, matches }) =>
      score === best.score && isNamed === best.isNamed && matches.some((row, sample) => row !== best.matches[sample]),
  );
  if (rival) {
    throw new FormatError(
      file,
      `Both ${quote(nameOf(best.column))} and ${quote(nameOf(rival.column))} hold the samples' names, in different rows. ` +
        'Name the right column "sample", and rename or remove the other.',
      { line: header.line, column: rival.column.index + 1 },
    );
  }
  return best;
}

/**
 * The lists of names are tried in turn, until one matches every sample. A sheet that names no sample may be one of
 * patients, whom a sample's barcode or one of `subjects` names.
 */
export function findBestNames(
  table: Table,
  columns: readonly SheetColumn[],
  { nameLists, subjects }: { nameLists: readonly (readonly string[])[]; subjects: readonly string[][] },
): FoundNames | undefined {
  let best: FoundNames | undefined;
  const isBetter = (found: FoundNames | undefined): found is FoundNames =>
    matchCount(found?.matches ?? []) > matchCount(best?.matches ?? []);
  for (const names of nameLists) {
    const found = findNames(table, columns, names);
    if (isBetter(found)) best = found;
    if (best && !best.matches.includes(-1)) return best;
  }
  // A sheet of samples says nothing of another sample of the same patient.
  if (best && !isSubjectHeading(best.column.heading)) return best;
  const barcodes = BARCODE_PARTS.map((part) =>
    nameLists[0].map((name) => part.exec(name.replace(/[._]/g, '-'))?.[0] ?? ''),
  );
  for (const shared of [...barcodes, ...subjects]) {
    const found = findNames(table, columns, shared);
    if (isBetter(found)) return { ...found, isShared: true };
  }
  return best;
}
