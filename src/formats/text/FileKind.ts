/** What a reader expects, as its messages name it. */
export type FileKind =
  | 'an OBO ontology'
  | 'a GAF or gene2go file'
  | 'a gene_info file'
  | 'a GMT file'
  | 'a delimited table'
  | 'a MatrixMarket file'
  | 'a CLS file'
  | 'a list of genes';

interface Signature {
  pattern: RegExp;
  name: string;
  /** The reader that takes it, if there is one. */
  kind?: FileKind;
  /** How to convert it, if there is none. */
  fix?: string;
}

const DOWNLOAD = 'A download may have saved a page in place of the data; download the raw file';
const COUNT_READS = 'Count its reads per gene first, for example with STAR or Salmon, and give the counts';
export const NORMALIZE_CEL =
  'Normalise the arrays in R with oligo::rma(oligo::read.celfiles(files)), and save exprs() of the result with write.csv()';

const FIRST_LINE_SIGNATURES: Signature[] = [
  { pattern: /^\s*<(!doctype html|html|head|body|meta|table|!--)/i, name: 'a web page (HTML)', fix: DOWNLOAD },
  {
    pattern: /^\s*<(\?xml|rdf:)/i,
    name: 'XML (such as OWL, MINiML or a web page)',
    fix: 'Give the OBO file of an ontology, and a table as text',
  },
  { pattern: /^\s*(\[\s*)?\{\s*("|$)/, name: 'JSON', fix: 'Give the OBO file of an ontology, and a table as text' },
  { pattern: /^version https:\/\/git-lfs/, name: 'a Git LFS pointer', fix: 'Fetch the data with "git lfs pull"' },
  { pattern: /^%%MatrixMarket/i, name: 'a MatrixMarket file', kind: 'a MatrixMarket file' },
  { pattern: /^\[CEL\]/, name: 'a raw Affymetrix scan (CEL)', fix: NORMALIZE_CEL },
  {
    pattern: /^@HD\tVN:|^@SQ\tSN:/,
    name: 'an alignment (SAM)',
    fix: 'Count its reads per gene first, for example with featureCounts',
  },
  { pattern: /^@\S+[:.]\d+/, name: 'raw reads (FASTQ)', fix: COUNT_READS },
];

const SIGNATURES: Signature[] = [
  { pattern: /^(format-version:|\[Term\]\s*$)/, name: 'an OBO ontology', kind: 'an OBO ontology' },
  { pattern: /^!\s*gp(a|ad|i)-version/, name: 'a GPAD or GPI file', fix: 'Give the GAF file of the same release' },
  {
    pattern: /^(!\s*gaf-version|([^\t]*\t){4}GO:\d{7}\t([^\t]*\t){3}[PFC]\t)/,
    name: 'a GAF annotation file',
    kind: 'a GAF or gene2go file',
  },
  {
    pattern: /^(#?tax_id\tGeneID\tGO_ID|\d+\t\d+\tGO:\d{7}\t[A-Z]+\t)/,
    name: 'a gene2go file',
    kind: 'a GAF or gene2go file',
  },
  { pattern: /^#?tax_id\tGeneID\tSymbol\tLocusTag/, name: 'a gene_info file', kind: 'a gene_info file' },
  { pattern: /^!Series_title/, name: 'a GEO series', kind: 'a delimited table' },
];

/** The format that a line near the top of a file gives away, if any. */
export function recognizeLine(text: string, isFirst: boolean): Signature | undefined {
  return (isFirst ? [...FIRST_LINE_SIGNATURES, ...SIGNATURES] : SIGNATURES).find(({ pattern }) => pattern.test(text));
}
