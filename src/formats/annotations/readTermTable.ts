import { counted, quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { splitCells } from '../table/cells.js';
import { areRowNumbers, isGeneHeading, simplify } from '../table/headings.js';
import { isMissingValue, isNumber } from '../table/numbers.js';
import { Table } from '../table/Table.js';
import { detach } from '../text/detach.js';

export interface GeneTerm {
  gene: string;
  term: string;
  evidence: string;
  qualifiers: string;
  line: number;
}

const TERMS = /\bGO[:_]\d*/gi;
const hasTerm = (cell: string): boolean => /\bGO[:_]\d/i.test(cell);
const NOT_RECORDED = 'NR';

/**
 * Reads a table with a gene and any number of GO terms on each line, in either order: two columns, topGO's lists, or the
 * wider tables of BioMart, eggNOG-mapper and InterProScan.
 */
export async function* readTermTable(file: InputFile, notes: string[]): AsyncGenerator<GeneTerm> {
  const table = await Table.open(file);
  const isPredicted = isInterProScan(table);
  const headings = isPredicted || table.header.cells.some(hasTerm) ? [] : table.header.cells;
  const geneColumn = isPredicted ? 0 : findGeneColumn(table, headings);
  const usualEvidence = isPredicted ? 'IEA' : NOT_RECORDED;
  const [evidenceColumn, qualifierColumn] = [/evidence|linkagetype/, /qualifier/].map((pattern) =>
    headings.findIndex((heading) => pattern.test(simplify(heading))),
  );
  let skippedCount = 0;
  for await (const { text, number: line } of table.lines(1)) {
    const cells = splitCells(text, table.separator);
    const gene = cells[geneColumn] ?? '';
    const terms = cells.filter(hasTerm).flatMap((cell) => cell.match(TERMS)!);
    if (terms.length === 0 || isMissingValue(gene)) {
      if (line > table.header.line) skippedCount++;
      continue;
    }
    const stray = hasTerm(gene) ? gene : terms.find((term) => term.length !== 'GO:0000000'.length);
    if (stray) {
      const problem = `${quote(stray)} is not ${stray === gene ? 'a gene' : 'a GO identifier of seven digits'}.`;
      const column = cells.findIndex((cell) => cell.includes(stray)) + 1;
      throw new FormatError(file, `${problem} Correct it, and check that the file was not cut short.`, {
        line,
        column,
      });
    }
    const evidence = /^[A-Z]{2,3}$/i.test(cells[evidenceColumn] ?? '') ? cells[evidenceColumn] : usualEvidence;
    const qualifiers = cells[qualifierColumn] ?? '';
    for (const term of terms) yield { gene: detach(gene), term: `GO:${term.slice(3)}`, evidence, qualifiers, line };
  }
  if (skippedCount > 0) notes.push(`Skipped ${counted(skippedCount, 'line')} without a gene or without a term.`);
}

/** Its lines start with a protein, the MD5 sum of its sequence, and its length. Most of them have no term. */
function isInterProScan({ header, preview }: Table): boolean {
  const { cells } = preview[0] ?? header;
  return /^[\da-f]{32}$/i.test(cells[1] ?? '') && isNumber(cells[2] ?? '');
}

/** The column that is headed as genes, else the only one that could hold them. */
function findGeneColumn({ file, header, preview }: Table, headings: string[]): number {
  const rows = headings.length > 0 ? preview : [header, ...preview];
  const refuse = (problem: string): FormatError => new FormatError(file, problem, { line: header.line });
  if (!rows.some(({ cells }) => cells.some(hasTerm))) {
    throw refuse(
      'The file has no GO identifiers such as GO:0008150. Give a GAF, gene2go, or a table of genes and terms.',
    );
  }
  if ([header, ...rows].some(({ cells }) => cells.some((cell) => /^(#?tax_id$|(NCBI)?taxon:\d)/i.test(cell)))) {
    throw refuse(
      'The file looks like a GAF or gene2go whose columns or tabs were changed. Give it as it was published.',
    );
  }
  const columns = header.cells.flatMap((_, index) => {
    const cells = rows.map((row) => row.cells[index] ?? '').filter((cell) => !isMissingValue(cell));
    const isOther = cells.some((cell) => hasTerm(cell) || /\s/.test(cell)) || cells.length === 0;
    return isOther ? [] : { index, cells, heading: headings[index] ?? '' };
  });
  const named =
    columns.find(({ heading }) => isGeneHeading(heading) && /gene|locus|orf/i.test(heading)) ??
    columns.find(
      ({ heading, cells }) => (isGeneHeading(heading) || /^#?query/i.test(heading)) && !areRowNumbers(cells),
    );
  const possible = columns.length > 1 ? columns.filter(({ cells }) => !areRowNumbers(cells)) : columns;
  if (named || possible.length === 1) return (named ?? possible[0]).index;
  throw refuse(
    'It is unclear which column holds the genes. Give two columns, gene and term, or head that column "gene".',
  );
}
