import { sum } from '../base/collections.js';
import { isComment, items, leadingTaxon, optional, readCells, type TabbedFormat } from './annotations/TabbedFormat.js';
import { TaxonFilter } from './annotations/TaxonFilter.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import { refuseManyEntries } from './refuseExcess.js';
import { readLines } from './text/readLines.js';

export interface GeneInfo {
  /** The Entrez gene number. */
  accession: string;
  symbol: string;
  /** That of the organism's nomenclature committee, which GO uses: MT-CO1 for NCBI's COX1. */
  officialSymbol: string | null;
  name: string | null;
  isProteinCoding: boolean;
  locusTag: string | null;
  synonyms: string[];
  crossReferences: { database: string; accession: string }[];
}

/** Published files have 15 or 16 columns, of which the first eleven are read. */
const GENE_INFO: TabbedFormat = {
  name: 'gene_info',
  fewestColumns: 10,
  rules: [
    [1, /^\d{1,9}$/, 'a taxon number'],
    [2, /^\d+$/, 'an Entrez gene number'],
    [3, /./, 'a gene symbol'],
    [6, /^-?$|:/, 'a list of cross-references'],
  ],
};

/** Nothing in the rows would show that these columns were moved or removed. */
const HEADER: TabbedFormat = {
  ...GENE_INFO,
  rules: [
    [3, /^symbol$/i, 'the heading Symbol'],
    [5, /^synonyms$/i, 'the heading Synonyms'],
    [9, /^description$/i, 'the heading description'],
  ],
};

/** Reads one organism's genes from NCBI's gene_info. */
export async function readGeneInfo(file: InputFile, options: { taxon?: number }): Promise<GeneInfo[]> {
  const filter = new TaxonFilter(file, options.taxon);
  const genes: GeneInfo[] = [];
  const geneLines = new Map<string, number>();
  for await (const lines of readLines(file, 'a gene_info file')) {
    for (const line of lines) {
      // A last line without its end is always checked, because the wanted taxon may lie beyond the cut.
      const taxon = line.ended ? leadingTaxon(line.text) : undefined;
      if (taxon === undefined && isComment(line.text)) {
        if (/^#?tax_id\t/.test(line.text)) readCells(file, line, HEADER);
        continue;
      }
      if (!filter.keeps(taxon ?? Number(readCells(file, line, GENE_INFO)[0]))) continue;
      const gene = toGene(readCells(file, line, GENE_INFO));
      const earlier = geneLines.get(gene.accession);
      if (earlier) {
        throw new FormatError(file, `Gene ${gene.accession} is also in line ${earlier}. Keep one line for each gene.`, {
          line: line.number,
          column: 2,
        });
      }
      geneLines.set(gene.accession, line.number);
      refuseManyEntries(file, geneLines.size, { noun: 'gene', line: line.number });
      // NCBI gives each taxon this placeholder, for submissions about genes that it does not list.
      if (gene.symbol !== 'NEWENTRY') genes.push(gene);
    }
  }
  filter.conclude();
  return genes;
}

function toGene(cells: string[]): GeneInfo {
  const [, accession, symbol, locusTag, synonyms, references, , , name, type, officialSymbol = ''] = cells;
  return {
    accession,
    symbol,
    officialSymbol: optional(officialSymbol),
    name: optional(name),
    isProteinCoding: type === 'protein-coding',
    locusTag: optional(locusTag),
    synonyms: items(synonyms),
    crossReferences: items(references).flatMap((reference) => {
      const colon = reference.indexOf(':');
      return colon > 0 ? { database: reference.slice(0, colon), accession: reference.slice(colon + 1) } : [];
    }),
  };
}

const USUAL_SHARE = 0.9;

/** The taxon of nearly all lines, if there is one. NCBI's file of an organism has a few lines of its subspecies too. */
export async function usualTaxon(file: InputFile): Promise<number | undefined> {
  const counts = new Map<number, number>();
  for await (const lines of readLines(file, 'a gene_info file')) {
    for (const { text } of lines) {
      const taxon = leadingTaxon(text);
      if (taxon !== undefined) counts.set(taxon, (counts.get(taxon) ?? 0) + 1);
    }
  }
  const total = sum(counts.values());
  return [...counts].find(([, count]) => count >= USUAL_SHARE * total)?.[0];
}
