import { isComment, items, leadingTaxon, optional, readCells, type TabbedFormat } from './annotations/TabbedFormat.js';
import { TaxonFilter } from './annotations/TaxonFilter.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import type { Line } from './text/LineSplitter.js';
import { readLines } from './text/readLines.js';
import { counted } from '../wording.js';

export interface AnnotatedGene {
  /** "NCBIGene" for gene2go, else the GAF's first column. */
  namespace: string;
  accession: string;
  symbol: string | null;
  name: string | null;
  synonyms: string[];
}

export interface Annotation {
  /** An index into `genes`. */
  gene: number;
  term: string;
  evidence: string;
  /** Without NOT, which `negated` tells; empty if there is none. */
  qualifier: string;
  negated: boolean;
}

export interface Annotations {
  format: 'GAF' | 'GENE2GO';
  taxon: number;
  genes: AnnotatedGene[];
  /** Distinct: lines that differ only in other columns, such as the reference, give one. */
  annotations: Annotation[];
  notes: string[];
}

interface Entry {
  taxon: number;
  gene: AnnotatedGene;
  term: string;
  evidence: string;
  qualifiers: string;
}

const TERM = [/^GO:\d{7}$/i, 'a GO identifier'] as const;
const EVIDENCE = [/^([A-Z]{2,4}|-)$/i, 'an evidence code'] as const;

/** GAF 1.0 has 15 columns; the two that 2.0 added are optional and not needed. */
const GAF: TabbedFormat = {
  name: 'GAF',
  fewestColumns: 15,
  rules: [
    [1, /./, 'a database name'],
    [2, /./, 'a gene identifier'],
    [5, ...TERM],
    [7, ...EVIDENCE],
    [13, /^((NCBI)?taxon:)?\d{1,9}($|\|)/i, 'a taxon such as taxon:9606'],
  ],
};
const GENE2GO: TabbedFormat = {
  name: 'gene2go',
  fewestColumns: 8,
  rules: [
    [1, /^\d{1,9}$/, 'a taxon number'],
    [2, /^\d+$/, 'an Entrez gene number'],
    [3, ...TERM],
    [4, ...EVIDENCE],
  ],
};

/** Reads one organism's GO annotations from a GAF (1.0 to 2.2) or from NCBI's gene2go. */
export async function readAnnotations(file: InputFile, options: { taxon?: number } = {}): Promise<Annotations> {
  const filter = new TaxonFilter(file, options.taxon);
  const collector = new AnnotationCollector();
  let format: Annotations['format'] | undefined;
  for await (const lines of readLines(file, 'a GAF or gene2go file')) {
    for (const line of lines) {
      // A last line without its end is always checked, because the wanted taxon may lie beyond the cut.
      const taxon = format === 'GENE2GO' && line.ended ? leadingTaxon(line.text) : undefined;
      if (taxon !== undefined) {
        if (filter.keeps(taxon)) collector.add(readGene2goLine(file, line));
      } else if (!isComment(line.text)) {
        format ??= tellFormat(file, line);
        const entry = format === 'GAF' ? readGafLine(file, line) : readGene2goLine(file, line);
        if (filter.keeps(entry.taxon)) collector.add(entry);
      }
    }
  }
  const { taxon, notes } = filter.conclude();
  const { genes, annotations, repeatCount } = collector;
  if (repeatCount > 0)
    notes.push(`Merged ${counted(repeatCount, 'line')} with the gene, term, evidence and qualifier of an earlier one.`);
  return { format: format!, taxon, genes, annotations, notes };
}

function tellFormat(file: InputFile, { text, number }: Line): Annotations['format'] {
  if (/^([^\t]*\t){2}[ "]*GO:/i.test(text)) return 'GENE2GO';
  if (/^([^\t]*\t){4}[ "]*GO:/i.test(text)) return 'GAF';
  throw new FormatError(
    file,
    'The line is neither GAF (tab-separated, with a GO identifier in column 5) nor gene2go (in column 3). ' +
      'Give one of these as it was published.',
    { line: number },
  );
}

function readGafLine(file: InputFile, line: Line): Entry {
  const cells = readCells(file, line, GAF);
  const [namespace, accession, symbol, qualifiers, term, , evidence, , , name, synonyms, , taxa] = cells;
  return {
    // A second taxon is the other organism of an interaction, not the gene's.
    taxon: Number(/\d+/.exec(taxa)![0]),
    gene: { namespace, accession, symbol: optional(symbol), name: optional(name), synonyms: items(synonyms) },
    term,
    evidence,
    qualifiers,
  };
}

function readGene2goLine(file: InputFile, line: Line): Entry {
  const [taxon, accession, term, evidence, qualifiers] = readCells(file, line, GENE2GO);
  const gene = { namespace: 'NCBIGene', accession, symbol: null, name: null, synonyms: [] };
  return { taxon: Number(taxon), gene, term, evidence, qualifiers };
}

class AnnotationCollector {
  readonly genes: AnnotatedGene[] = [];
  readonly annotations: Annotation[] = [];
  repeatCount = 0;
  private readonly known = new Map<string, { index: number; annotationKeys: Set<string> }>();

  add(entry: Entry): void {
    const { index: gene, annotationKeys } = this.addGene(entry.gene);
    // GAF writes "NOT|enables"; gene2go writes "NOT enables", and once wrote "NOT_contributes_to".
    const words = entry.qualifiers.toLowerCase().split(/[|\s]+|(?<=^not)_/);
    const negated = words.includes('not');
    const qualifier = words.filter((word) => word !== 'not' && optional(word)).join('|');
    const term = entry.term.toUpperCase();
    const evidence = entry.evidence.toUpperCase();
    const key = [term, evidence, qualifier, negated].join(' ');
    if (annotationKeys.has(key)) this.repeatCount++;
    else this.annotations.push({ gene, term, evidence, qualifier, negated });
    annotationKeys.add(key);
  }

  private addGene(gene: AnnotatedGene): { index: number; annotationKeys: Set<string> } {
    const key = `${gene.namespace}\t${gene.accession}`;
    let known = this.known.get(key);
    if (known) {
      const earlier = this.genes[known.index];
      earlier.symbol ??= gene.symbol;
      earlier.name ??= gene.name;
      for (const synonym of gene.synonyms) if (!earlier.synonyms.includes(synonym)) earlier.synonyms.push(synonym);
    } else {
      known = { index: this.genes.push(gene) - 1, annotationKeys: new Set() };
      this.known.set(key, known);
    }
    return known;
  }
}
