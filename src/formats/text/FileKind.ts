/** What a reader expects, as its messages name it. */
export type FileKind =
  'an OBO ontology' | 'a GAF or gene2go file' | 'a gene_info file' | 'a GMT file' | 'a delimited table';

interface Signature {
  pattern: RegExp;
  name: string;
  /** The reader that takes it, if there is one. */
  kind?: FileKind;
  fix?: string;
}

const DOWNLOAD = 'A download may have saved a page in place of the data; download the raw file';
const AS_TABLE = 'Save its values as a table with one header line, genes in rows and samples in columns';

const FIRST_LINE_SIGNATURES: Signature[] = [
  { pattern: /^\s*<(!doctype html|html|head|body|meta|table|!--)/i, name: 'a web page (HTML)', fix: DOWNLOAD },
  { pattern: /^\s*<(\?xml|rdf:)/i, name: 'XML (such as OWL or a web page)' },
  { pattern: /^\s*(\[\s*)?\{\s*("|$)/, name: 'JSON' },
  { pattern: /^version https:\/\/git-lfs/, name: 'a Git LFS pointer', fix: 'Fetch the data with "git lfs pull"' },
  { pattern: /^%%MatrixMarket/, name: 'a MatrixMarket file', fix: AS_TABLE },
  { pattern: /^#1\.3\s*$/, name: 'a GCT 1.3 file', fix: AS_TABLE },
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
  { pattern: /^!Series_title/, name: 'a GEO series matrix', fix: AS_TABLE },
];

/** The format that a line near the top of a file gives away, if any. */
export function recognizeLine(text: string, isFirst: boolean): Signature | undefined {
  return (isFirst ? [...FIRST_LINE_SIGNATURES, ...SIGNATURES] : SIGNATURES).find(({ pattern }) => pattern.test(text));
}
