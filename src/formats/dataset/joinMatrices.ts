import { groupBy, indexes } from '../../base/collections.js';
import { counted, quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InspectedFile } from '../inspectFile.js';
import type { Matrix, MatrixOptions } from '../matrix/Matrix.js';
import { Transposer } from '../matrix/Transposer.js';
import { readInspectedMatrix } from '../readMatrix.js';
import { refuseLargeMatrix } from '../refuseExcess.js';
import { areDistinct } from '../samples/matchNames.js';
import { nameAfterFiles } from '../samples/nameAfterFiles.js';
import type { SampleAttribute } from '../samples/SampleAttribute.js';

const SAME_ROWS = 'Files that make one dataset must have the same rows; check that neither was cut short.';
const NOT_VALUES = 'Give files of one kind; name a sample sheet with --samples and a probe map with --probes.';

/** Puts the samples of several files side by side. Rows are matched by label, and a repeated label by its turn. */
export async function joinMatrices(files: InspectedFile[], options: MatrixOptions): Promise<Matrix> {
  const labels: string[] = [];
  const first = await withMatrix(files[0], options, async ({ rows }) => {
    for await (const { label } of rows) labels.push(label);
  });
  refuseLargeMatrix(first.file, labels.length, Math.max(files.length, first.sampleNames.length));
  const rowsOfLabel = groupBy(indexes(labels.length), (row) => labels[row]);
  const parts: Matrix[] = [];
  let sampleCount = 0;

  async function addRows({ file, rows }: Matrix, target: Transposer): Promise<void> {
    const isFilled = new Uint8Array(labels.length);
    let rowsInOrder = 0;
    for await (const { label, values, line } of rows) {
      // Files of one pipeline have one order, which spares the look-up.
      const isNext = labels[rowsInOrder] === label && !isFilled[rowsInOrder];
      const row = isNext ? rowsInOrder++ : rowsOfLabel.get(label)?.find((at) => !isFilled[at]);
      if (row === undefined) {
        throw new FormatError(file, `${first.file.name} lacks the row ${quote(label)}. ${SAME_ROWS}`, { line });
      }
      isFilled[row] = 1;
      for (let sample = 0; sample < values.length; sample++) target.add(row, sampleCount + sample, values[sample]);
    }
    const lacking = isFilled.indexOf(0);
    if (lacking < 0) return;
    throw new FormatError(file, `It lacks the row ${quote(labels[lacking])} of ${first.file.name}. ${SAME_ROWS}`);
  }

  let names!: Pick<Matrix, 'sampleNames' | 'aliases'>;
  const transposer = await Transposer.filledBy(labels, async (target) => {
    for (const file of files) {
      const part = await withMatrix(file, options, async (matrix) => {
        refuseOtherKind(first, matrix);
        refuseLargeMatrix(matrix.file, labels.length, sampleCount + matrix.sampleNames.length);
        await addRows(matrix, target);
      });
      if (part.countsIfWhole !== first.countsIfWhole) {
        const [whole, other] = part.countsIfWhole ? [part, first] : [first, part];
        const problem = `It lacks the summary rows of ${whole.file.name}, so it was cut short or holds other values than counts.`;
        throw new FormatError(other.file, `${problem} Give whole files of one kind.`);
      }
      sampleCount += part.sampleNames.length;
      parts.push(part);
      options.progress?.(parts.length / files.length);
    }
    names = nameSamples(parts);
  });
  const notes = [
    ...groupBy(
      parts.flatMap(({ file, notes }) => notes.map((note) => ({ file, note }))),
      ({ note }) => note,
    ),
  ];
  return {
    ...first,
    ...names,
    ...transposer.contents(sampleCount),
    hasUnnamedSamples: false,
    attributes: joinAttributes(parts),
    notes: [
      `Joined ${counted(files.length, 'file')} by their row labels.`,
      ...notes
        .slice(0, 100)
        .map(([note, [{ file }, ...others]]) => (others.length > 0 ? note : `${file.name}: ${note}`)),
    ],
  };
}

/** Returns what is known of a file's matrix after `work` has read its rows, without holding on to them. */
async function withMatrix(
  file: InspectedFile,
  options: MatrixOptions,
  work: (matrix: Matrix) => Promise<void>,
): Promise<Matrix> {
  const matrix = await readInspectedMatrix(file, { ...options, progress: undefined, isOneOfSeveral: true });
  try {
    await work(matrix);
    return { ...matrix, rows: [], close: undefined };
  } finally {
    matrix.close?.();
  }
}

function refuseOtherKind(first: Matrix, other: Matrix): void {
  const describe = ({ format, sampleNames }: Matrix): string =>
    `${format}, ${sampleNames.length > 1 ? 'several samples' : 'one sample'}`;
  if (describe(first) === describe(other)) return;
  const problem = `This file (${describe(other)}) is unlike ${first.file.name} (${describe(first)}).`;
  throw new FormatError(other.file, `${problem} ${NOT_VALUES}`);
}

/** The names in the files if they tell the samples apart; else, with one sample a file, the names of the files. */
function nameSamples(parts: Matrix[]): Pick<Matrix, 'sampleNames' | 'aliases'> {
  const given = parts.flatMap(({ sampleNames }) => sampleNames);
  const byFile = given.length === parts.length ? nameAfterFiles(parts.map(({ file }) => file.name)) : null;
  if (areDistinct(given) && !parts[0].hasUnnamedSamples) {
    return { sampleNames: given, aliases: byFile ? [byFile.sampleNames, ...byFile.aliases] : [] };
  }
  if (byFile && areDistinct(byFile.sampleNames)) return byFile;
  const owners = parts.flatMap((part) =>
    part.sampleNames.map((name) => ({ name: byFile ? part.file.name : name, part })),
  );
  const [earlier, { name, part }] = [...groupBy(owners, (owner) => owner.name).values()].find(
    ({ length }) => length > 1,
  )!;
  const problem = byFile
    ? 'Two files have this name.'
    : `The sample ${quote(name)} is also in ${earlier.part.file.name}.`;
  throw new FormatError(part.file, `${problem} Give each sample once, under a name of its own.`);
}

function joinAttributes(parts: Matrix[]): SampleAttribute[] {
  const names = new Set(parts.flatMap(({ attributes = [] }) => attributes.map(({ name }) => name)));
  return [...names].map((name) => ({
    name,
    values: parts.flatMap(
      ({ attributes, sampleNames }) =>
        attributes?.find((attribute) => attribute.name === name)?.values ?? sampleNames.map(() => null),
    ),
  }));
}
