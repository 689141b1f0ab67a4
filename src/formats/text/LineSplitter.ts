import { TextDecoder } from 'node:util';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { MAX_LINE_BYTES } from '../limits.js';

export interface Line {
  text: string;
  /** Counted from 1. */
  number: number;
  /** False for a last line without a line end, which may have been cut. */
  ended: boolean;
}

const NAME_ENCODING =
  'Save the file with the UTF-8 encoding (in Excel, as "CSV UTF-8"), or name its encoding with --encoding, such as windows-1252 or utf-16.';

const LF = 10;
const CR = 13;

/**
 * Cuts chunks of bytes into the lines that are not blank, at LF, CRLF or CR. Each line is decoded by itself, so that
 * bad bytes have a line number and no string keeps a chunk alive.
 */
export class LineSplitter {
  private readonly decoder: TextDecoder;
  private pending: Buffer[] = [];
  private pendingBytes = 0;
  private number = 1;
  private lastByte = 0;

  constructor(private readonly file: InputFile) {
    this.decoder = new TextDecoder('utf-8', { fatal: !file.mayHaveStrayBytes });
  }

  split(chunk: Buffer): Line[] {
    const lines: Line[] = [];
    let start = this.lastByte === CR && chunk[0] === LF ? 1 : 0;
    let nextLf = chunk.indexOf(LF, start);
    let nextCr = chunk.indexOf(CR, start);
    while (nextLf >= 0 || nextCr >= 0) {
      const end = nextCr < 0 || (nextLf >= 0 && nextLf < nextCr) ? nextLf : nextCr;
      if (end > start) this.append(chunk.subarray(start, end));
      this.flush(lines, true);
      start = end === nextCr && nextLf === end + 1 ? end + 2 : end + 1;
      if (nextLf >= 0 && nextLf < start) nextLf = chunk.indexOf(LF, start);
      if (nextCr >= 0 && nextCr < start) nextCr = chunk.indexOf(CR, start);
    }
    if (start < chunk.length) this.append(chunk.subarray(start));
    this.lastByte = chunk.at(-1) ?? this.lastByte;
    return lines;
  }

  end(): Line[] {
    const lines: Line[] = [];
    this.flush(lines, false);
    return lines;
  }

  private append(bytes: Buffer): void {
    this.pending.push(bytes);
    this.pendingBytes += bytes.length;
    if (this.pendingBytes > MAX_LINE_BYTES) {
      throw new FormatError(
        this.file,
        `The line is longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB. Check that the file is text with line ends.`,
        { line: this.number, code: 'TOO_LARGE' },
      );
    }
  }

  private flush(lines: Line[], ended: boolean): void {
    if (this.pendingBytes > 0) {
      const text = this.decode(this.pending.length === 1 ? this.pending[0] : Buffer.concat(this.pending));
      if (text.trim() !== '') lines.push({ text, number: this.number, ended });
      this.pending = [];
      this.pendingBytes = 0;
    }
    this.number++;
  }

  private decode(bytes: Buffer): string {
    let text: string;
    try {
      text = this.decoder.decode(bytes);
    } catch {
      throw new FormatError(this.file, `The line is not UTF-8 text. ${NAME_ENCODING}`, { line: this.number });
    }
    if (text.includes('\0')) {
      throw new FormatError(
        this.file,
        `The line holds a NUL byte, so the file is binary, damaged or UTF-16. ${NAME_ENCODING}`,
        { line: this.number },
      );
    }
    return text;
  }
}
