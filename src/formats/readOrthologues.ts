import { groupBy, indexOfEach } from '../base/collections.js';
import { counted } from '../base/wording.js';
import { isComment, readCells, type TabbedFormat } from './annotations/TabbedFormat.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import { asText } from './inspectFile.js';
import { refuseManyEntries } from './refuseExcess.js';
import { simplify } from './table/headings.js';
import { isMissingValue } from './table/numbers.js';
import { Table } from './table/Table.js';
import { readLines } from './text/readLines.js';

/** A gene as a table of orthologues names it: by its surest name first. */
export interface NamedGene {
  /** Null if the table does not say. */
  taxon: number | null;
  names: string[];
}

export type OrthologuePair = [NamedGene, NamedGene];

const NCBI: TabbedFormat = {
  name: 'gene_orthologs',
  fewestColumns: 5,
  rules: [
    [1, /^\d{1,9}$/, 'a taxon number'],
    [2, /^\d+$/, 'an Entrez gene number'],
    [4, /^\d{1,9}$/, 'a taxon number'],
    [5, /^\d+$/, 'an Entrez gene number'],
  ],
};

/** The whole file has millions of lines, so those that cannot be of the taxon are not split. */
async function readNcbi(file: InputFile, taxon: number): Promise<OrthologuePair[]> {
  const pairs: OrthologuePair[] = [];
  for await (const lines of readLines(file)) {
    for (const line of lines) {
      if ((line.ended && !line.text.includes(String(taxon))) || isComment(line.text)) continue;
      const [firstTaxon, first, relationship, secondTaxon, second] = readCells(file, line, NCBI);
      if (relationship !== 'Ortholog') continue;
      pairs.push([
        { taxon: Number(firstTaxon), names: [first] },
        { taxon: Number(secondTaxon), names: [second] },
      ]);
    }
  }
  return pairs;
}

/** A row's cell under a simplified heading; empty if there is none. */
type Cells = (heading: string) => string;

async function readRows(table: Table): Promise<Cells[]> {
  const columnOf = indexOfEach(table.header.cells.map(simplify));
  const rows: Cells[] = [];
  for await (const { cells, line } of table.rows(table.header.line + 1)) {
    refuseManyEntries(table.file, rows.length, { noun: 'row', line });
    rows.push((heading) => cells[columnOf.get(heading) ?? -1] ?? '');
  }
  return rows;
}

function geneOf(taxon: string, ...names: string[]): NamedGene {
  return { taxon: Number(/\d+$/.exec(taxon)?.[0]) || null, names: names.filter((name) => !isMissingValue(name)) };
}

/** The Alliance scores every pair that any program predicted. Those count that are the best in both directions. */
function alliancePairs(rows: Cells[]): OrthologuePair[] {
  const side = (cells: Cells, gene: string): NamedGene =>
    geneOf(cells(`${gene}speciestaxonid`), cells(`${gene}id`), cells(`${gene}symbol`));
  return rows
    .filter((cells) => cells('isbestscore') !== 'No' && cells('isbestrevscore') !== 'No')
    .map((cells) => [side(cells, 'gene1'), side(cells, 'gene2')]);
}

/** MGI gives a line to each gene, and the same key to those that are homologous. */
function mgiPairs(rows: Cells[]): OrthologuePair[] {
  return [...groupBy(rows, (cells) => cells('dbclasskey') || cells('homologeneid')).values()].flatMap((members) => {
    const genes = members.map((cells) =>
      geneOf(cells('ncbitaxonid'), cells('entrezgeneid'), cells('mousemgiid') || cells('hgncid'), cells('symbol')),
    );
    return genes.flatMap((first, index) => genes.slice(0, index).map((second): OrthologuePair => [first, second]));
  });
}

/** The pairs in which one gene may be of this taxon, from the tables of NCBI, the Alliance or MGI, or from two columns. */
export async function readOrthologues(
  original: InputFile,
  taxon: number,
): Promise<{ pairs: OrthologuePair[]; format: string }> {
  const table = await Table.open(await asText(original));
  const headings = table.header.cells.map(simplify);
  const ofTaxon = (pairs: OrthologuePair[]): OrthologuePair[] =>
    pairs.filter(
      ([first, second]) => (first.taxon === taxon) !== (second.taxon === taxon) && first.names[0] && second.names[0],
    );
  if ([headings[2], simplify(table.preview[0]?.cells[2] ?? '')].includes('ortholog')) {
    return { pairs: ofTaxon(await readNcbi(table.file, taxon)), format: "NCBI's gene_orthologs" };
  }
  if (headings.includes('gene1id'))
    return { pairs: ofTaxon(alliancePairs(await readRows(table))), format: "the Alliance's table" };
  if (headings.includes('ncbitaxonid'))
    return { pairs: ofTaxon(mgiPairs(await readRows(table))), format: "MGI's homology table" };
  if (headings.length !== 2) {
    throw new FormatError(
      table.file,
      `The table has ${counted(headings.length, 'column')}, and is not NCBI's gene_orthologs, the Alliance's table or MGI's ` +
        'homology report. Any other must have two columns, with the genes of one organism in each.',
      { line: table.header.line },
    );
  }
  const pairs: OrthologuePair[] = [];
  // A heading names no gene, so it does no harm as a pair.
  for await (const { cells, line } of table.rows(table.header.line)) {
    refuseManyEntries(table.file, pairs.length, { noun: 'row', line });
    const pair: OrthologuePair = [geneOf('', cells[0]), geneOf('', cells[1] ?? '')];
    if (pair.every(({ names }) => names.length > 0)) pairs.push(pair);
  }
  return { pairs, format: 'two columns' };
}
