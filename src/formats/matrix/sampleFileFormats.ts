import { listed, quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import { simplify } from '../table/headings.js';
import type { Table } from '../table/Table.js';
import type { ValueKind } from './Matrix.js';

/** What a quantifier writes for one sample: a column for each way to measure it. */
export interface SampleFileFormat {
  name: string;
  /** The headings that give it away, simplified. */
  marks: string[];
  /** For a format without a header, the names of its columns. */
  headings?: string[];
  /** The columns that can be read, the usual one first. */
  measures: Record<string, ValueKind>;
}

const STAR_COUNTS = { unstranded: 'COUNTS', stranded_first: 'COUNTS', stranded_second: 'COUNTS' } as const;

const FORMATS: SampleFileFormat[] = [
  {
    name: 'GDC STAR counts',
    marks: ['unstranded', 'strandedfirst', 'strandedsecond'],
    measures: { ...STAR_COUNTS, tpm_unstranded: 'LINEAR', fpkm_unstranded: 'LINEAR', fpkm_uq_unstranded: 'LINEAR' },
  },
  {
    name: 'RSEM gene results',
    marks: ['geneid', 'transcriptids', 'expectedcount'],
    measures: { expected_count: 'COUNTS', TPM: 'LINEAR', FPKM: 'LINEAR' },
  },
  {
    name: 'Salmon gene estimates',
    marks: ['name', 'effectivelength', 'numreads'],
    measures: { NumReads: 'COUNTS', TPM: 'LINEAR' },
  },
];

const READS_PER_GENE: SampleFileFormat = {
  name: 'STAR ReadsPerGene',
  marks: [],
  headings: ['gene', ...Object.keys(STAR_COUNTS)],
  measures: STAR_COUNTS,
};

const TRANSCRIPT_FORMATS: [program: string, marks: string[]][] = [
  ['kallisto', ['targetid', 'efflength', 'estcounts']],
  ['RSEM', ['transcriptid', 'expectedcount', 'isopct']],
  ['StringTie', ['tid', 'tname', 'numexons']],
];

/** The one-sample format of a table, if it has one. Refuses those that measure transcripts. */
export function findSampleFileFormat({ file, header, preview }: Table): SampleFileFormat | undefined {
  // Reads that STAR could not map have no strand, so its three columns agree on them.
  if (/^N_unmapped(\t\d+)\1\1$/i.test(header.cells.join('\t'))) return READS_PER_GENE;
  const headings = header.cells.slice(0, 20).map(simplify);
  const hasAll = (marks: string[]): boolean => marks.every((mark) => headings.includes(mark));
  const format = FORMATS.find(({ marks }) => hasAll(marks));
  // Salmon gives quant.sf and quant.genes.sf the same header.
  const isSalmonTranscripts =
    format?.measures.NumReads &&
    !preview.some(({ cells }) => /^ENS[A-Z]*G\d/.test(cells[0])) &&
    !/genes/.test(file.name);
  const program = isSalmonTranscripts ? 'Salmon' : TRANSCRIPT_FORMATS.find(([, marks]) => hasAll(marks))?.[0];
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
): { column: number; labelColumn: number; tables: { names: string[]; chosen: string } } {
  const headings = (format.headings ?? header.cells).map(simplify);
  const names = Object.keys(format.measures).filter((name) => headings.includes(simplify(name)));
  const chosen = names.find((name) => simplify(name) === simplify(wanted ?? name));
  if (!chosen) throw new FormatError(file, `There is no column ${quote(wanted!)}. Choose one of ${listed(names)}.`);
  return {
    column: headings.indexOf(simplify(chosen)),
    labelColumn: Math.max(0, headings.indexOf('geneid')),
    tables: { names, chosen },
  };
}
