import { FormatError } from '../FormatError.js';
import type { Row } from '../table/findHeader.js';
import { areRowNumbers, isAnonymous, isGeneHeading, isLabelHeading, shapeOf, simplify } from '../table/headings.js';
import { isMissingValue, isNumber } from '../table/numbers.js';
import type { Table } from '../table/Table.js';
import { quote } from '../../wording.js';

export interface Columns {
  /** Null if the rows have no labels. */
  labelColumn: number | null;
  valueColumns: number[];
  notes: string[];
}

interface Column {
  index: number;
  /** Null if the table has no header. */
  heading: string | null;
  /** Its first cells that are not missing. */
  cells: string[];
}

const LOCATION = /^(chr|chrom|chromosome(name)?|seqnames?|strand)$/;
/** Unless a location comes with them, only whole numbers are positions, because "Start" and "End" also name samples. */
const POSITION = /^(gene|tx|transcript|chrom)?(start|end|stop)(position|pos|bp)?$/;
const ANNOTATION = new RegExp(
  '^((gene|transcript|exon|exonic|effective|eff)?(length|width)|chr|chrom|chromosome(name)?|seqnames?|strand|' +
    '(gene|transcript)?(description|title|type|biotype)|desc|annotation|notes?|comments?|alias(es)?|synonyms?|name|' +
    'gc(content|percent)|gweight|gorder|taxid|' +
    'basemean|aveexpr|logcpm|logfc|log2fc|log2foldchange|foldchange|lfcse|pval(ue)?|padj|adjpval|qvalue|fdr|' +
    'mean|average|sum|total)$',
);

/** Tells the column of labels and the columns of values from the annotation columns, which are set aside. */
export function chooseColumns(
  table: Table,
  options: { headed: boolean; rows: readonly Row[]; samplesInRows?: boolean; missing?: string },
): Columns {
  const { headed, rows, samplesInRows, missing } = options;
  const columns = table.header.cells.map((heading, index) => ({
    index,
    heading: headed ? heading : null,
    cells: rows.map(({ cells }) => cells[index] ?? '').filter((cell) => !isMissingValue(cell) && cell !== missing),
  }));
  const hasLocations = columns.some(({ heading }) => LOCATION.test(simplify(heading ?? '')));
  const isPosition = ({ heading }: Column): boolean => hasLocations && POSITION.test(simplify(heading ?? ''));
  // Genes have names such as "TOTAL" too, so a gene's column is never set aside for its name.
  const isAnnotation = (column: Column): boolean =>
    isText(column) ||
    (!samplesInRows && (isKnownAnnotation(column) || isPosition(column))) ||
    (column.heading === '' && !column.cells.length);
  const label = findLabels(table, columns);
  const hasRowNumbers = label !== undefined && label.index > 0 && isAnonymous(columns[0].heading ?? '');
  const others = columns.filter((column) => column !== label);
  const setAside = new Set(others.filter((column) => isAnnotation(column) || (hasRowNumbers && column.index === 0)));

  // With a name missing from the header, "gene" would stand over the first sample and every name would shift.
  if (table.hasShortHeader && label === columns[0] && /^(gene|probe|id|symbol)/i.test(table.header.cells[1])) {
    const { heading, cells } = columns[1];
    if (!samplesInRows && isGeneHeading(heading!) && cells.length > 0 && cells.every(isNumber)) {
      throw new FormatError(
        table.file,
        `The header is one cell shorter than the rows, yet starts with ${quote(heading!)}. Give every column a name.`,
        { line: table.header.line },
      );
    }
  }

  const notes: string[] = [];
  if (label && label.index > 0) notes.push(`The row labels were taken from column ${nameOf(label)}.`);
  if (label?.cells.every(isNumber) && !isLabelHeading(label.heading ?? '')) {
    const warning = areRowNumbers(label.cells) ? ' They look like row numbers, not like identifiers.' : '';
    notes.push(`The numbers in column ${nameOf(label)} were taken as row labels.${warning}`);
  }
  const valueColumns = others.filter((column) => !setAside.has(column)).map(({ index }) => index);
  return { labelColumn: label?.index ?? null, valueColumns, notes };
}

function nameOf({ heading, index }: Column): string {
  return heading ? quote(heading) : String(index + 1);
}

/** Spoilt values, such as "Inf", "#DIV/0!", "<0.1" or "5%", are not words, and one word does not make a column text. */
function isText({ cells }: Column): boolean {
  const others = cells.filter((cell) => !isNumber(cell));
  const words = others.filter(
    (cell) => !/^([+-]?inf(inity)?$|#|[<>~$€£(]?\s*[+-]?[\d.,]+(\s*[%*$€£)]*|\s\S+)$)/i.test(cell),
  );
  return words.length > 1 && new Set(words).size > 2 * (cells.length - others.length);
}

function isKnownAnnotation({ heading, cells }: Column): boolean {
  if (heading === null) return false;
  if (POSITION.test(simplify(heading))) return cells.every((cell) => /^\d[\d;]*$|^\d(\.\d+)?e\+\d+$/.test(cell));
  return isGeneHeading(heading) || ANNOTATION.test(simplify(heading));
}

function findLabels(table: Table, columns: Column[]): Column | undefined {
  const [first, ...rest] = columns;
  const { heading, cells } = first;
  const named = rest.find((column) => isGeneHeading(column.heading ?? ''));
  const areWhole = cells.every((cell) => /^\d+$/.test(cell));
  if (heading !== null && isAnonymous(heading) && areWhole && rest.length > 0) {
    const [second] = rest;
    if (second === named) return second;
    return areRowNumbers(cells) && (isText(second) || isLabelHeading(second.heading!)) ? second : first;
  }
  if (heading !== null && (heading === '' || isLabelHeading(heading))) return first;
  if (named && isKnownAnnotation(first)) return named;
  if (cells.filter(isNumber).length * 2 <= cells.length) return first;

  // The first column is numbers under no telling name: identifiers such as Entrez's, or a sample.
  const mayBeIdentifiers = areWhole && !cells.includes('0') && new Set(cells).size * 4 >= cells.length * 3;
  if (!mayBeIdentifiers) return named ?? rest.find(isText);
  const isHeadedAsOthers = rest.some(
    (column) =>
      column !== named && shapeOf(column.heading ?? '') === shapeOf(heading ?? '') && /\d/.test(heading ?? ''),
  );
  if (named && isHeadedAsOthers) return named;
  const standsApart =
    rest.some((column) => column.cells.some((cell) => isNumber(cell) && /\d[.,]\d/.test(cell))) ||
    (cells.length >= 10 && cells.every((cell, row) => row === 0 || Number(cell) > Number(cells[row - 1]))) ||
    (heading !== null && rest.every((column) => shapeOf(column.heading!) !== shapeOf(heading)));
  if (standsApart) return first;
  if (named) return named;
  throw new FormatError(
    table.file,
    'The first column could be gene identifiers or the values of a sample. ' +
      'Give the table a header, and a first column of row labels named "gene".',
    { line: table.header.line, column: 1 },
  );
}
