import { OntomicsError } from '../base/OntomicsError.js';
import type { ColumnUse } from './columns/ColumnUse.js';
import type { InputFile } from './InputFile.js';

/** What the user can choose among to settle a refusal. */
interface Choices {
  columns?: ColumnUse[];
  tables?: string[];
}

export interface FormatErrorOptions extends Choices {
  /** Counted from 1, blank lines and comments included. */
  line?: number;
  /** The cell of the line, counted from 1. */
  column?: number;
  code?: 'BAD_FILE' | 'TOO_LARGE';
}

/** A file that cannot be read. `problem` gives the cause and then the fix; the message puts the place before it. */
export class FormatError extends OntomicsError {
  readonly line: number | null;
  readonly column: number | null;
  /** The parts of the message, for programs. */
  readonly problem: { file: string; line: number | null; column: number | null; cause: string } & Choices;

  constructor(
    file: Pick<InputFile, 'name'>,
    problem: string,
    { line, column, code = 'BAD_FILE', ...choices }: FormatErrorOptions = {},
  ) {
    super(code, `${file.name}${line ? `, line ${line}` : ''}${column ? `, column ${column}` : ''}: ${problem}`);
    this.line = line ?? null;
    this.column = column ?? null;
    this.problem = { file: file.name, line: this.line, column: this.column, cause: problem, ...choices };
  }
}
