import { type Progress, startPart } from '../../base/Progress.js';
import { counted, listed } from '../../base/wording.js';
import { FormatError } from '../../formats/FormatError.js';
import {
  inferValueKind,
  LARGEST_LOGARITHM,
  objectToCounts,
  suggestedValueKind,
  ValueProfile,
} from '../../formats/inferValueKind.js';
import { LoggedCounts, type Restoration } from '../../formats/LoggedCounts.js';
import type { Matrix } from '../../formats/matrix/Matrix.js';
import { type DatasetFiles, readDataset } from '../../formats/readDataset.js';
import { readProbeMap } from '../../formats/readProbeMap.js';
import type { ValueKindSource } from '../../generated/graphql.js';
import type { ValueKind } from '../../generated/prisma/client.js';
import { RunningSums } from '../../methods/statistics/RunningSums.js';
import { TRANSCRIPT } from '../genes/describeMisfit.js';
import type { ImportContext } from './ImportContext.js';
import { countsOf, type ImportReport, requireShortLabel } from './ImportReport.js';
import { describeRestoration } from './restoreCounts.js';
import { typeAttributes, type TypedAttributes } from './typeAttributes.js';

export interface DatasetImport {
  files: string[];
  study?: string | null;
  description?: string | null;
  samples?: string | null;
  probes?: string | null;
  probeColumn?: string | null;
  table?: string | null;
  labelColumn?: string | null;
  sampleColumns?: string[] | null;
  setAside?: string[] | null;
  values?: ValueKind | null;
  missing?: string | null;
  subject?: string | null;
  samplesInRows: boolean;
}

export interface ToldKind {
  kind: ValueKind;
  source: ValueKindSource;
  /** If the values that were read are logarithms of the counts. */
  restoration?: Restoration;
}

/** Entrez has no gene 4, so fewer numbers could be genes. */
const FEWEST_ROW_NUMBERS = 4;

/** Whether the labels are the numbers from 0 or 1 upwards, in any order. */
function numberTheRows(labels: readonly string[]): boolean {
  const first = labels.includes('0') ? 0 : 1;
  const isInRange = (label: string): boolean => /^(0|[1-9]\d*)$/.test(label) && Number(label) < first + labels.length;
  return labels.length >= FEWEST_ROW_NUMBERS && labels.every(isInRange) && new Set(labels).size === labels.length;
}

/** The share of the work that is reading, if the files must be read whole before the first row is known. */
const READ_AHEAD = 0.6;
const READ_AND_STORED = 0.9;
/** Far above any measurement, and low enough for the sums of powers that statistics take. */
const MAX_MAGNITUDE = 1e30;

/** One pass over a dataset's files, which an import and its preview share. Its methods are called in their order. */
export class DatasetScan {
  readonly matrix: Matrix;
  readonly labels: string[] = [];
  readonly sums: RunningSums;
  readonly profile = new ValueProfile();
  readonly typed: TypedAttributes;
  private readonly logged = new LoggedCounts();
  private readonly notes: string[] = [];

  private constructor(
    private readonly context: ImportContext,
    private readonly options: DatasetImport,
    readonly files: DatasetFiles,
  ) {
    this.matrix = files.matrix;
    for (const name of this.matrix.sampleNames) requireShortLabel(name, this.matrix.file);
    this.sums = new RunningSums(this.matrix.sampleNames.length);
    this.typed = typeAttributes(files, options.subject);
  }

  /** Opens the files for `work`, and frees what they hold after it. */
  static async run<Result>(
    context: ImportContext,
    options: DatasetImport,
    work: (scan: DatasetScan) => Promise<Result>,
  ): Promise<Result> {
    let share = READ_AHEAD;
    const progress: Progress = (fraction) => context.progress(fraction * share, 'Reading values');
    // Many files are each looked into before any is read, so their bytes would overstate the progress.
    const onRead: Progress = (fraction) => progress(options.files.length > 10 ? 0 : fraction);
    progress(0);
    const files = await readDataset(
      options.files.map((id) => context.open(id, onRead)),
      {
        samples: options.samples ? context.open(options.samples) : undefined,
        probes: options.probes ? context.open(options.probes) : undefined,
        missing: options.missing ?? undefined,
        table: options.table ?? undefined,
        labelColumn: options.labelColumn ?? undefined,
        sampleColumns: options.sampleColumns ?? undefined,
        setAside: options.setAside ?? undefined,
        samplesInRows: options.samplesInRows,
        progress,
      },
    );
    share = READ_AND_STORED;
    try {
      return await work(new DatasetScan(context, options, files));
    } finally {
      files.matrix.close?.();
    }
  }

  /** Hands each row to `take`. Profiling costs time, so it is done only if it is asked for or needed. */
  async readRows(take: (values: Float64Array) => Promise<void> | void, { profiles = false } = {}): Promise<void> {
    const { file, rows, rowCount, valueKind } = this.matrix;
    const kind = this.options.values ?? valueKind;
    const progress = rowCount ? startPart(this.context.progress, READ_AHEAD, READ_AND_STORED, 'Writing rows') : null;
    for await (const { label, values, line } of rows) {
      this.labels.push(requireShortLabel(label, file, line));
      this.sums.add(values);
      const mayBeNoCounts = kind === 'COUNTS' && this.profile.maximum <= LARGEST_LOGARITHM;
      if (profiles || !kind || mayBeNoCounts) this.profile.add(values);
      this.logged.add(values);
      if (kind === 'COUNTS' && this.sums.negativeCount > 0) {
        const problem = `A count cannot be ${values.find((value) => value < 0)}, as in ${listed([label])}.`;
        throw new FormatError(file, `${problem} Give the right kind of values, or name the code for missing ones.`, {
          line,
        });
      }
      this.refuseHugeValues(label, values, line);
      await take(values);
      progress?.(this.labels.length / rowCount!);
    }
    if (this.sums.missingCount === this.labels.length * this.matrix.sampleNames.length) {
      throw new FormatError(file, 'Every value is missing. Give a matrix of expression values.');
    }
  }

  private refuseHugeValues(label: string, values: Float64Array, line?: number): void {
    for (let sample = 0; sample < values.length; sample++) {
      if (!(Math.abs(values[sample]) > MAX_MAGNITUDE)) continue;
      const problem = `The value ${values[sample]} of ${listed([label])} is too large to compute with; the limit is ${MAX_MAGNITUDE}.`;
      throw new FormatError(this.matrix.file, `${problem} If it stands for a missing value, name it as their code.`, {
        line,
      });
    }
  }

  tellValueKind(): ToldKind | null {
    const { matrix, profile } = this;
    const stated = this.options.values;
    const restoration = this.logged.conclude();
    // Whole intensities have such logarithms too, but lack the lowest counts.
    const mayBeIntensities = stated ? stated !== 'COUNTS' : this.files.probes !== undefined;
    if (restoration && (restoration.hasLowCounts || !mayBeIntensities)) {
      this.notes.push(describeRestoration(restoration));
      return { kind: 'COUNTS', source: stated === 'COUNTS' ? 'STATED' : 'GUESSED', restoration };
    }
    const objection = stated === 'COUNTS' && objectToCounts(profile);
    if (objection)
      throw new FormatError(matrix.file, `${objection} State the right kind with --values, or give the counts.`);
    if (stated) return { kind: stated, source: 'STATED' };
    const told = matrix.valueKind ?? suggestedValueKind(profile, matrix);
    const kind = told ?? inferValueKind(profile);
    if (!kind) return null;
    this.notes.push(`The values were taken as ${kind.toLowerCase()} (${told ? 'by the format' : profile.describe()}).`);
    return { kind, source: told ? 'FORMAT' : 'GUESSED' };
  }

  get unknownKind(): string {
    return (
      `The kind of values cannot be told (${this.profile.describe()}). ` +
      'State it with --values: counts, linear (intensities, FPKM, TPM) or log.'
    );
  }

  /** What the probe map gives for each row; null if the labels themselves name the genes. */
  async mapProbes(): Promise<string[][] | null> {
    const { labels } = this;
    const column = this.options.probeColumn ?? undefined;
    const file = this.files.probes ?? (column === undefined ? null : this.matrix.file);
    if (!file && labels.filter((label) => TRANSCRIPT.test(label)).length * 2 > labels.length) {
      this.notes.push(
        'The rows are transcripts, and analyses through GO need genes. Sum them with tximport, or give a table of ' +
          'transcripts and their genes with --probes.',
      );
    }
    const { columns = [] } = this.matrix;
    const labelColumn = columns.findIndex(({ role }) => role === 'LABELS');
    const heading = columns[labelColumn]?.name ?? '';
    if (!file && numberTheRows(labels) && !/entrez|^GeneID$/i.test(heading)) {
      this.notes.push(
        'The rows are labelled by running numbers, which stand for no genes. For analyses through GO, name the ' +
          'column of genes with --label-column, or give a probe map with --probes.',
      );
      return labels.map(() => []);
    }
    if (!file) return null;
    this.context.progress(READ_AND_STORED, 'Reading the probe map');
    const map = await readProbeMap(file, {
      column,
      probeColumn: file === this.matrix.file && labelColumn >= 0 ? labelColumn : undefined,
    });
    const inLowerCase = new Map([...map.identifiers].map(([probe, genes]) => [probe.toLowerCase(), genes]));
    const identifiers = labels.map((label) => map.identifiers.get(label) ?? inLowerCase.get(label.toLowerCase()) ?? []);
    const mapped = identifiers.filter((genes) => genes.length > 0).length;
    if (mapped === 0) {
      throw new FormatError(
        file,
        `It gives a gene for none of the matrix's rows. It has ${listed([...map.identifiers.keys()], 3)}; ` +
          `the matrix has ${listed(labels, 3)}.`,
      );
    }
    this.notes.push(`The column "${map.column}" of ${file.name} gives genes for ${counted(mapped, 'row')}.`);
    return identifiers;
  }

  report(title: string, kind: ValueKind | null): ImportReport {
    const [rows, samples, attributes] = [this.labels, this.matrix.sampleNames, this.typed.attributes].map(
      ({ length }) => length,
    );
    return {
      summary:
        `${title}: ${counted(rows, 'row')} × ${counted(samples, 'sample')}, ` +
        `${kind?.toLowerCase() ?? 'values of unknown kind'}, ${counted(attributes, 'attribute')}.`,
      counts: countsOf({ rows, samples, attributes, missing: this.sums.missingCount }),
      notes: [...this.matrix.notes, ...this.typed.notes, ...this.notes, ...(kind ? [] : [this.unknownKind])],
      files: this.context.files,
    };
  }
}
