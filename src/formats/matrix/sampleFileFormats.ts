import { listed, quote } from '../../wording.js';
import { FormatError } from '../FormatError.js';
import type { ValueKind } from '../inferValueKind.js';
import type { Table } from '../table/Table.js';

/** What a quantifier writes for one sample: a column for each way to measure it. */
export interface SampleFileFormat {
  name: string;
  /** It matches the first row, joined by tabs. */
  firstRow: RegExp;
  /** For a format without a header, the names of its columns. */
  headings?: string[];
  /** The columns that can be read, the usual one first. */
  measures: Record<string, ValueKind>;
}

const STAR_COUNTS = { unstranded: 'COUNTS', stranded_first: 'COUNTS', stranded_second: 'COUNTS' } as const;

const FORMATS: SampleFileFormat[] = [
  {
    name: 'GDC STAR counts',
    firstRow: /^[^\t]+\t(.*\t)?unstranded\tstranded_first\tstranded_second(\t|$)/i,
    measures: { ...STAR_COUNTS, tpm_unstranded: 'LINEAR', fpkm_unstranded: 'LINEAR', fpkm_uq_unstranded: 'LINEAR' },
  },
  {
    name: 'RSEM gene results',
    firstRow: /^gene_id\ttranscript_id\(s\)\tlength\teffective_length\texpected_count\t/i,
    measures: { expected_count: 'COUNTS', TPM: 'LINEAR', FPKM: 'LINEAR' },
  },
  {
    name: 'Salmon gene estimates',
    firstRow: /^Name\tLength\tEffectiveLength\tTPM\tNumReads$/i,
    measures: { NumReads: 'COUNTS', TPM: 'LINEAR' },
  },
];

const READS_PER_GENE: SampleFileFormat = {
  name: 'STAR ReadsPerGene',
  firstRow: /^N_unmapped(\t\d+)\1\1$/i,
  headings: ['gene', ...Object.keys(STAR_COUNTS)],
  measures: STAR_COUNTS,
};

const TRANSCRIPT_FORMATS: [program: string, header: RegExp][] = [
  ['kallisto', /^target_id\tlength\teff_length\test_counts\ttpm$/i],
  ['RSEM', /^transcript_id\tgene_id\tlength\teffective_length\texpected_count\t/i],
  ['StringTie', /^t_id\tchr\tstrand\tstart\tend\tt_name\t/i],
];

/** The one-sample format of a table, if it has one. Refuses those that measure transcripts. */
export function findSampleFileFormat({ file, header, preview }: Table): SampleFileFormat | undefined {
  const firstRow = header.cells.join('\t');
  const format = [...FORMATS, READS_PER_GENE].find((candidate) => candidate.firstRow.test(firstRow));
  // Salmon gives quant.sf and quant.genes.sf the same header.
  const isSalmonTranscripts =
    format?.measures.NumReads &&
    !preview.some(({ cells }) => /^ENS[A-Z]*G\d/.test(cells[0])) &&
    !/genes/.test(file.name);
  const program = isSalmonTranscripts
    ? 'Salmon'
    : TRANSCRIPT_FORMATS.find(([, pattern]) => pattern.test(firstRow))?.[0];
  if (!program) return format;
  throw new FormatError(
    file,
    `The file is ${program}'s estimates for transcripts, not for genes. Sum them to genes in R with ` +
      `tximport(files, type = "${program.toLowerCase()}", tx2gene = …), and save its $counts with write.csv().`,
  );
}

/** The measure that was asked for, else the usual one, with the others that the file has. */
export function chooseMeasure(
  { file, header }: Table,
  format: SampleFileFormat,
  wanted: string | undefined,
): { column: number; tables: { names: string[]; chosen: string } } {
  const headings = (format.headings ?? header.cells).map((heading) => heading.toLowerCase());
  const names = Object.keys(format.measures).filter((name) => headings.includes(name.toLowerCase()));
  const chosen = names.find((name) => name.toLowerCase() === (wanted ?? name).toLowerCase());
  if (!chosen) throw new FormatError(file, `There is no column ${quote(wanted!)}. Choose one of ${listed(names)}.`);
  return { column: headings.indexOf(chosen.toLowerCase()), tables: { names, chosen } };
}
