import { counted, listed, quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import { splitCells } from '../table/cells.js';
import { simplify } from '../table/headings.js';
import type { Table } from '../table/Table.js';
import { detach } from '../text/detach.js';
import { knownLayout } from './findLayout.js';
import type { Matrix, MatrixOptions, MatrixRow } from './Matrix.js';
import { tableMatrix } from './tableMatrix.js';

/** The usual one first. Each is followed in a heading by the name of a sample. */
const MEASURES = ['LFQ intensity', 'Reporter intensity corrected', 'Intensity', 'iBAQ'];
const PROTEINS = ['majorityproteinids', 'proteinids'];
const DECOY_FLAGS = ['reverse', 'decoy', 'potentialcontaminant', 'contaminant'];

/** R and spreadsheets often turn the spaces of a heading into dots or underscores. */
function sampleIn(heading: string, measure: string): string | undefined {
  const sample = new RegExp(`^${measure.replaceAll(' ', '[ ._]')}[ ._](.+)$`, 'i').exec(heading)?.[1];
  return sample === 'peptides' ? undefined : sample;
}

function measuresOf({ header }: Table): string[] {
  return MEASURES.filter((measure) => header.cells.some((heading) => sampleIn(heading, measure)));
}

export function isProteinGroups(table: Table): boolean {
  return table.header.cells.some((heading) => PROTEINS.includes(simplify(heading))) && measuresOf(table).length > 0;
}

async function* withZerosMissing(rows: Matrix['rows']): AsyncGenerator<MatrixRow> {
  for await (const row of rows) yield { ...row, values: row.values.map((value) => value || NaN) };
}

/** Reads MaxQuant's proteinGroups.txt, in which 0 means that a protein was not quantified. */
export async function readProteinGroups(table: Table, options: MatrixOptions): Promise<Matrix> {
  const { cells: headings } = table.header;
  const names = measuresOf(table);
  const chosen = names.find((name) => simplify(name) === simplify(options.table ?? name));
  if (!chosen) {
    throw new FormatError(table.file, `There is no measure ${quote(options.table!)}. Choose one of ${listed(names)}.`);
  }
  const columnsOf = (titles: string[]): number[] =>
    titles.map((title) => headings.map(simplify).indexOf(title)).filter((column) => column >= 0);
  const [proteinColumn] = columnsOf(PROTEINS);
  const [labelColumn] = columnsOf(['genenames', ...PROTEINS]);
  const valueColumns = headings.flatMap((heading, column) => (sampleIn(heading, chosen) ? column : []));
  const layout = await knownLayout(table, { labelColumn, valueColumns }, options);

  const flags = columnsOf(DECOY_FLAGS);
  let decoyCount = 0;
  const matrix = await tableMatrix(table, layout, {
    missing: options.missing,
    relabel(label, text) {
      const cells = splitCells(text, table.separator);
      const isDecoy = flags.some((column) => cells[column] === '+') || /^(REV|CON)__/.test(cells[proteinColumn]);
      if (isDecoy) decoyCount++;
      return isDecoy ? null : label || detach(cells[proteinColumn]);
    },
  });
  const { rows, notes, sampleNames } = matrix;
  async function* proteins(): AsyncGenerator<MatrixRow> {
    yield* withZerosMissing(rows);
    if (decoyCount > 0) notes.push(`Skipped ${counted(decoyCount, 'row')} of reversed sequences and contaminants.`);
  }
  notes.push(`Read the columns ${quote(chosen)}, with 0 as missing; --table chooses another measure.`);
  return Object.assign(matrix, {
    format: 'MaxQuant protein groups',
    sampleNames: sampleNames.map((heading) => sampleIn(heading, chosen) ?? heading),
    aliases: [sampleNames],
    rows: proteins(),
    linearIfLarge: true,
    tables: { names, chosen },
  });
}
