/** A heading in lower case and without punctuation, so that "Gene ID", "gene_id" and "Gene.ID" are one. */
export function simplify(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** "subjectID" and "subject.id" both give "subject id". */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z0-9]+/gi, ' ')
    .trim()
    .toLowerCase();
}

const SOURCE = 'ensembl|entrez|ncbi|hgnc|hugo|mgi|refseq|uniprot|affy|illumina|official|external|systematic';
const FEATURE = 'gene|probe|probeset|feature|transcript|protein|y?orf|locus|locustag|target|tracking';
const IDENTIFIER = 'id|identifier|name|symbol|accession|label|stableid';
const GENE_HEADING = new RegExp(`^(?!$|s$|names?$|labels?$)(${SOURCE})?(${FEATURE})?(${IDENTIFIER})?(s|ref|version)?$`);
const OTHER_HEADING = new RegExp(
  `^(?!$|s$)(sample|subject|patient|cell|barcode|array|run|library|file|row|index|time|timepoint|hour|minute|day)?(${IDENTIFIER})?s?$`,
);

/** Iduronate 2-sulfatase, not "IDs". */
const REAL_GENE = /^(IDS|Ids)$/;

/** Whether a cell is a usual heading over gene identifiers, such as "gene_id", "Symbol" or "ID_REF". */
export function isGeneHeading(cell: string): boolean {
  return !REAL_GENE.test(cell) && GENE_HEADING.test(simplify(cell));
}

/** Whether a cell is a usual heading over the names of rows, be they genes or samples. */
export function isLabelHeading(cell: string): boolean {
  return isGeneHeading(cell) || (!REAL_GENE.test(cell) && OTHER_HEADING.test(simplify(cell)));
}

/** Whether a cell is a usual heading over the names of samples, and of nothing else. */
export function isSampleHeading(cell: string): boolean {
  return isLabelHeading(cell) && /^(sample|patient|subject|barcode|run|file)/.test(simplify(cell));
}

const SUBJECT_HEADING =
  /^(id |bcr )?(subject|patient|participant|donor|individual|animal)( ?(id|identifier|no|nr|number|name|code|barcode))?$|^case (submitter )?id$/;

/** Whether a cell is a usual heading over the patients, donors or animals that samples come from. */
export function isSubjectHeading(cell: string): boolean {
  return SUBJECT_HEADING.test(wordsOf(cell));
}

/** Whether a heading is empty, or is what R, pandas or a person puts over row numbers. */
export function isAnonymous(heading: string): boolean {
  return /^(|#|x|\.\.\.1|unnamed: 0|index|row|no\.?|nr\.?)$/i.test(heading);
}

/** Whether a label is what a spreadsheet puts before its row of sums. */
export function isTotal(label: string): boolean {
  return /^((grand )?totals?|sum):?$/i.test(label);
}

/** Whether the cells count up from 0 or 1. */
export function areRowNumbers(cells: readonly string[]): boolean {
  const first = cells[0] === '0' ? 0 : 1;
  return cells.every((cell, index) => cell === String(first + index));
}

/** The pattern of a name, which identifiers of one kind share: "ENSG0001.5" gives "A9.9". */
export function shapeOf(name: string): string {
  return name
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/\p{Ll}+/gu, 'a')
    .replace(/\d+/g, '9');
}
