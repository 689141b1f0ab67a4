import { counted } from '../base/wording.js';
import { readTermTable } from './annotations/readTermTable.js';
import { isComment, items, leadingTaxon, optional, readCells, type TabbedFormat } from './annotations/TabbedFormat.js';
import { TaxonFilter } from './annotations/TaxonFilter.js';
import type { InputFile } from './InputFile.js';
import { asText } from './inspectFile.js';
import { refuseManyEntries } from './refuseExcess.js';
import type { Line } from './text/LineSplitter.js';
import { readLines } from './text/readLines.js';

export interface AnnotatedGene {
  /** "NCBIGene" for gene2go, the first column of a GAF, and `OWN_NAMESPACE` for a table. */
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
  format: 'GAF' | 'GENE2GO' | 'TABLE';
  taxon: number;
  genes: AnnotatedGene[];
  /** Distinct: lines that differ only in other columns, such as the reference, give one. */
  annotations: Annotation[];
  notes: string[];
}

export const OWN_NAMESPACE = 'Custom';
/** NCBI's taxon for an unidentified organism. */
const UNIDENTIFIED = 32644;

interface Entry {
  line: number;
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

/** Reads one organism's GO annotations from a GAF (1.0 to 2.2), NCBI's gene2go, or a table of genes and terms. */
export async function readAnnotations(original: InputFile, options: { taxon?: number } = {}): Promise<Annotations> {
  const file = await asText(original);
  const format = await tellFormat(file);
  const collector = new AnnotationCollector(file);
  const read = format === 'TABLE' ? readTable : format === 'GAF' ? readGaf : readGene2go;
  const { taxon, notes } = await read(file, collector, options.taxon);
  const { genes, annotations, repeatCount } = collector;
  if (repeatCount > 0)
    notes.push(`Merged ${counted(repeatCount, 'line')} with the gene, term, evidence and qualifier of an earlier one.`);
  return { format, taxon, genes, annotations, notes };
}

type Outcome = Pick<Annotations, 'taxon' | 'notes'>;

const GAF_LINE = /^\W*gaf-version|^([^\t]*\t){4}[ "]*GO:[^\t]*\t(?!GO:)([^\t]*\t){3}[ "]*[PFC][ "]*\t/i;
const GENE2GO_LINE = /^([ "]*\d+[ "]*\t){2}[ "]*GO:/i;
const LINES_TO_TELL = 100;

/** Any of the first lines may tell, so that a damaged one is refused in its place. A file without data counts as GAF. */
async function tellFormat(file: InputFile): Promise<Annotations['format']> {
  let dataLines = 0;
  for await (const lines of readLines(file, 'a GAF or gene2go file')) {
    for (const { text } of lines) {
      if (GAF_LINE.test(text)) return 'GAF';
      if (GENE2GO_LINE.test(text)) return 'GENE2GO';
      if (!isComment(text) && ++dataLines === LINES_TO_TELL) return 'TABLE';
    }
  }
  return dataLines > 0 ? 'TABLE' : 'GAF';
}

async function readGaf(file: InputFile, collector: AnnotationCollector, chosen?: number): Promise<Outcome> {
  const filter = new TaxonFilter(file, chosen);
  let complexCount = 0;
  for await (const lines of readLines(file, 'a GAF or gene2go file')) {
    for (const line of lines) {
      if (isComment(line.text)) continue;
      const cells = readCells(file, line, GAF);
      const [namespace, accession, symbol, qualifiers, term, , evidence, , , name, synonyms, type, taxa] = cells;
      // A second taxon is the other organism of an interaction, not the gene's.
      if (!filter.keeps(Number(/\d+/.exec(taxa)![0]))) continue;
      const gene = { namespace, accession, symbol: optional(symbol), name: optional(name), synonyms: items(synonyms) };
      if (/complex$/i.test(type) || namespace === 'ComplexPortal') complexCount++;
      else collector.add({ gene, term, evidence, qualifiers, line: line.number });
    }
  }
  const { taxon, notes } = filter.conclude();
  if (complexCount > 0) notes.push(`Skipped ${counted(complexCount, 'line')} about complexes, which are not genes.`);
  return { taxon, notes };
}

async function readGene2go(file: InputFile, collector: AnnotationCollector, chosen?: number): Promise<Outcome> {
  const filter = new TaxonFilter(file, chosen);
  const taxonOf = (line: Line): number =>
    // A last line without its end is always checked, because the wanted taxon may lie beyond the cut.
    (line.ended ? leadingTaxon(line.text) : undefined) ??
    (isComment(line.text) ? NaN : Number(readCells(file, line, GENE2GO)[0]));
  for await (const lines of readLines(file, 'a GAF or gene2go file')) {
    for (const line of lines) {
      const taxon = taxonOf(line);
      if (Number.isNaN(taxon) || !filter.keeps(taxon)) continue;
      const [, accession, term, evidence, qualifiers] = readCells(file, line, GENE2GO);
      const gene = { namespace: 'NCBIGene', accession, symbol: null, name: null, synonyms: [] };
      collector.add({ gene, term, evidence, qualifiers, line: line.number });
    }
  }
  return filter.conclude();
}

async function readTable(file: InputFile, collector: AnnotationCollector, chosen?: number): Promise<Outcome> {
  const notes: string[] = [];
  for await (const { gene, ...entry } of readTermTable(file, notes)) {
    collector.add({
      gene: { namespace: OWN_NAMESPACE, accession: gene, symbol: gene, name: null, synonyms: [] },
      ...entry,
    });
  }
  if (!chosen)
    notes.push(`The table names no organism, so its taxon is ${UNIDENTIFIED} (unidentified); --taxon sets it.`);
  return { taxon: chosen ?? UNIDENTIFIED, notes };
}

class AnnotationCollector {
  readonly genes: AnnotatedGene[] = [];
  readonly annotations: Annotation[] = [];
  repeatCount = 0;
  private readonly known = new Map<string, { index: number; annotationKeys: Set<string> }>();

  constructor(private readonly file: InputFile) {}

  add(entry: Entry): void {
    refuseManyEntries(this.file, this.annotations.length, { noun: 'annotation', line: entry.line });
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
