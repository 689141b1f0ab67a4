import { counted, listed, quote } from '../base/wording.js';
import { FormatError } from './FormatError.js';
import { openPlatformTable } from './geo/openPlatformTable.js';
import type { InputFile } from './InputFile.js';
import { type InspectedFile, inspectFile } from './inspectFile.js';
import { MAX_ROWS } from './limits.js';
import { tooLarge } from './refuseExcess.js';
import { matchCount, matchNames } from './samples/matchNames.js';
import { isAnonymous, isLabelHeading, isTotal, shapeOf, simplify } from './table/headings.js';
import { Table } from './table/Table.js';
import { detach } from './text/detach.js';

export interface ProbeMap {
  /** The heading of the column that the identifiers came from. */
  column: string;
  /** Each probe's distinct gene identifiers; none for a probe that has no gene. */
  identifiers: Map<string, string[]>;
}

/** Entrez, Ensembl and symbol columns, in order of preference. GEO calls its Entrez column "GENE" or "Gene ID". */
const PREFERRED_COLUMNS: { heading: RegExp; content?: RegExp }[] = [
  { heading: /^(entrez|ncbigene|locuslink)(gene)?(id)?s?$/ },
  { heading: /^gene(id)?$/, content: /^\d+$/ },
  { heading: /^ensembl(gene)?(id)?s?$|^genestableid$/ },
  { heading: /^gene(id)?$/, content: /^ENS[A-Z]*G\d/ },
  { heading: /^(gene|hgnc|mgi|hugo|official|officialgene)?symbols?$/ },
  { heading: /^geneassignment$/ },
  { heading: /^(external)?genename$|^gene(id)?$|^(platform)?orf$|^locustag$/, content: /^\S+$/ },
];
const NO_IDENTIFIER = /^(|na|n\/a|#n\/a|<na>|NaN|null|-+|\.)$/i;

/** Whether a file that came with a matrix of these samples maps its probes, and so is no sample sheet. */
export async function isProbeMap({ file, container }: InspectedFile, sampleNames: readonly string[]): Promise<boolean> {
  if (container !== 'table') return container === 'soft';
  const table = await Table.open(file);
  const { header, preview } = table;
  const namesGenes = header.cells.some(
    (cell, column) =>
      /^(probe|affy)/.test(simplify(cell)) ||
      (column > 0 && PREFERRED_COLUMNS.some(({ heading }) => heading.test(simplify(cell)))),
  );
  if (!namesGenes && !/_at$/.test(header.cells[0])) return false;
  // Entrez numbers would match a few samples that are named by numbers.
  return header.cells.every((_, column) => {
    const cells = preview.map((row) => row.cells[column] ?? '');
    return matchCount(matchNames(sampleNames, cells)) * 2 < cells.length;
  });
}

function openTable({ file, container, head }: InspectedFile): Promise<Table> {
  if (container === 'soft') return openPlatformTable(file);
  if (container === 'gct' && head.length > 1) return Table.open(file, { from: head[1].number + 1 });
  if (container === 'table') return Table.open(file);
  throw new FormatError(
    file,
    "The file is no probe map. Give a table of probes and genes, a .chip file or GEO's platform table.",
  );
}

/** Reads a table that has probes in its first column and their genes in another: plain, GSEA's chip, or GEO's. */
export async function readProbeMap(
  file: InputFile,
  options: { column?: string; probeColumn?: number } = {},
): Promise<ProbeMap> {
  const table = await openTable(await inspectFile(file));
  const { header } = table;
  const headed = hasHeader(table);
  const headings = header.cells.map((heading, index) => (headed && heading) || `column${index + 1}`);
  const probeColumn = options.probeColumn ?? (headed ? findProbeColumn(table) : 0);
  const geneColumn = chooseColumn(table, { headings, probeColumn, wanted: options.column });

  refuseThousands(table, geneColumn);

  const identifiers = new Map<string, string[]>();
  let hasGenes = false;
  for await (const row of table.rows(header.line + Number(headed))) {
    const probe = row.cells[probeColumn];
    if (!probe || isTotal(probe)) continue;
    const genes = splitIdentifiers(row.cells[geneColumn] ?? '').map(detach);
    identifiers.set(detach(probe), [...new Set([...(identifiers.get(probe) ?? []), ...genes])]);
    hasGenes ||= genes.length > 0;
    if (identifiers.size > MAX_ROWS)
      throw tooLarge(file, `A probe map may have at most ${counted(MAX_ROWS, 'probe')}.`, row.line);
  }
  const column = headings[geneColumn];
  if (!hasGenes) {
    throw new FormatError(
      file,
      `No probe has a gene in the column ${quote(column)}. Choose a column that has gene identifiers.`,
    );
  }
  return { column, identifiers };
}

function hasHeader({ header, preview }: Table): boolean {
  const [corner, ...rest] = header.cells;
  if (corner === '' || header.cells.some(isLabelHeading)) return true;
  const isLikeProbes = /\d/.test(corner) && preview.some(({ cells }) => shapeOf(cells[0]) === shapeOf(corner));
  return !isLikeProbes && !rest.some((cell) => /^(\d+|ENS[A-Z]*\d+|NA|---)$/.test(cell)) && !/_at$/.test(corner);
}

/** The first column, unless it holds row numbers or genes and another is named for probes. */
function findProbeColumn({ header, preview }: Table): number {
  const [corner] = header.cells;
  const hasRowNumbers = isAnonymous(corner) && preview.every(({ cells }) => /^\d+$/.test(cells[0]));
  const hasGenes = PREFERRED_COLUMNS.some(({ heading }) => heading.test(simplify(corner)));
  const named = header.cells.findIndex((heading) => /probe|affy|^id(ref)?$/.test(simplify(heading)));
  return (hasRowNumbers || hasGenes) && named > 0 ? named : 0;
}

/** "5,982" is gene 5982 from a spreadsheet, unless a longer number in the column shows that it is genes 5 and 982. */
function refuseThousands({ file, preview }: Table, column: number): void {
  if (preview.some(({ cells }) => /\d{4}/.test(cells[column] ?? ''))) return;
  const row = preview.find(({ cells }) => /^[1-9]\d{0,2}([,.\s']\d{3})+$/.test(cells[column] ?? ''));
  if (!row) return;
  throw new FormatError(
    file,
    `${quote(row.cells[column])} could be one gene number or several. Remove thousands separators, and put /// between genes.`,
    { line: row.line, column: column + 1 },
  );
}

function chooseColumn(
  { file, header, preview }: Table,
  { headings, probeColumn, wanted }: { headings: string[]; probeColumn: number; wanted: string | undefined },
): number {
  const choices = headings.toSpliced(probeColumn, 1);
  const refuse = (problem: string): FormatError => new FormatError(file, problem, { line: header.line });
  if (choices.length === 0)
    throw refuse('The table has only one column. Give probes first and their genes beside them.');
  const find = (test: (heading: string, index: number) => boolean): number =>
    headings.findIndex((heading, index) => index !== probeColumn && test(heading, index));

  if (wanted !== undefined) {
    const exact = find((heading) => heading === wanted);
    const index = exact >= 0 ? exact : find((heading) => simplify(heading) === simplify(wanted));
    if (index < 0) throw refuse(`There is no column ${quote(wanted)}. Choose one of ${listed(choices, 30)}.`);
    return index;
  }
  const holds = (index: number, content: RegExp): boolean =>
    preview.every(({ cells }) => splitIdentifiers(cells[index] ?? '').every((gene) => content.test(gene)));
  const preferred = PREFERRED_COLUMNS.map(({ heading, content }) =>
    find((name, column) => heading.test(simplify(name)) && (!content || holds(column, content))),
  ).filter((index) => index >= 0);
  const isFilled = (index: number): boolean =>
    preview.some(({ cells }) => splitIdentifiers(cells[index] ?? '').length > 0);
  if (preferred.length > 0) return preferred.find(isFilled) ?? preferred[0];
  if (choices.length === 1) return 1 - probeColumn;
  throw refuse(
    `No column is named for Entrez, Ensembl or symbol. Choose the genes' column from ${listed(choices, 30)}.`,
  );
}

/** A bare comma separates only numbers and Ensembl identifiers, since yeast has symbols such as "ARG5,6". */
function splitIdentifiers(cell: string): string[] {
  if (cell.includes(' // ')) return cell.split('///').flatMap(assignedGene);
  return (
    cell
      .split(/^(\d|ENS)[\w.,|]*$/.test(cell) ? /[,|]/ : /\/\/\/|;|, /)
      .map((part) => part.trim())
      .filter((part) => !NO_IDENTIFIER.test(part))
      // pandas writes an Entrez column that has gaps as 780.0, and R writes 100000 as 1e+05.
      .map((part) => (/^\d+\.0$|^\d(\.\d+)?e\+\d\d$/i.test(part) ? String(Number(part)) : part))
  );
}

/** Affymetrix assigns a probe as "transcript // symbol // title // band // Entrez number". */
function assignedGene(assignment: string): string[] {
  const [, symbol = '', , , entrez = ''] = assignment.split(' // ').map((part) => part.trim());
  return [/^\d+$/.test(entrez) ? entrez : symbol].filter((gene) => !NO_IDENTIFIER.test(gene));
}
