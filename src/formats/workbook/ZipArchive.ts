import { crc32 } from 'node:zlib';
import { SaxesParser } from 'saxes';
import yauzl from 'yauzl';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { MAX_LINE_BYTES, MAX_WORKBOOK_BYTES } from '../limits.js';
import { refuseExpansion, tooLarge } from '../refuseExcess.js';
import { readBytes } from '../text/readBytes.js';

/** Names come without their namespace's prefix. `text` is that of an element without children. */
export interface XmlHandler {
  open?(name: string, attributes: Record<string, string | undefined>): void;
  close?(name: string, text: string): void;
}

const DEEPEST_NESTING = 100;
export const SAVE_AS_CSV = 'Save the worksheet as "CSV UTF-8".';

/** The XML parts of a workbook. Parts are found in the archive's own directory, and nothing outside it is opened. */
export class ZipArchive {
  private constructor(
    private readonly file: InputFile,
    private readonly zip: yauzl.ZipFile,
    private readonly entries: Map<string, yauzl.Entry>,
  ) {}

  static async open(file: InputFile): Promise<ZipArchive> {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of readBytes(file)) {
      if ((size += chunk.length) > MAX_WORKBOOK_BYTES) {
        throw tooLarge(file, `A workbook may have at most ${MAX_WORKBOOK_BYTES / 2 ** 20} MiB. ${SAVE_AS_CSV}`);
      }
      chunks.push(chunk);
    }
    try {
      const zip = await yauzl.fromBufferPromise(Buffer.concat(chunks));
      const entries = new Map<string, yauzl.Entry>();
      for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
      return new ZipArchive(file, zip, entries);
    } catch (error) {
      throw damaged(file, error);
    }
  }

  /** The unpacked size of a part; undefined if there is none. */
  sizeOf(path: string): number | undefined {
    return this.entries.get(path.toLowerCase())?.uncompressedSize;
  }

  /** Parses a part that is held in memory once read, and so is limited. An absent part is as good as an empty one. */
  async parse(path: string, handler: XmlHandler): Promise<void> {
    const size = this.sizeOf(path);
    if (size === undefined) return;
    if (size > MAX_WORKBOOK_BYTES) {
      throw tooLarge(this.file, `The workbook's texts exceed ${MAX_WORKBOOK_BYTES / 2 ** 20} MiB. ${SAVE_AS_CSV}`);
    }
    // With nothing to give, it runs to its end in one step.
    await this.stream(path, handler, () => []).next();
  }

  /** Parses a part, and after each piece gives what the handler has made of it. */
  async *stream<Output>(path: string, handler: XmlHandler, takeOutput: () => Output[]): AsyncGenerator<Output> {
    const { file } = this;
    const entry = this.entries.get(path.toLowerCase())!;
    // yauzl fails an entry that outgrows its declared size.
    refuseExpansion(file, { packed: entry.compressedSize, unpacked: entry.uncompressedSize });
    const parser = new SaxesParser({ position: false, xmlns: false });
    const decoder = new TextDecoder('utf-8', { fatal: true });
    let [text, depth, bytesInElement, checksum] = ['', 0, 0, 0];
    parser.on('opentag', ({ name, attributes }) => {
      if (++depth > DEEPEST_NESTING) throw new Error('its elements nest without end');
      [text, bytesInElement] = ['', 0];
      handler.open?.(name.slice(name.indexOf(':') + 1), attributes);
    });
    parser.on('text', (piece) => (text += piece));
    parser.on('cdata', (piece) => (text += piece));
    parser.on('closetag', ({ name }) => {
      depth--;
      handler.close?.(name.slice(name.indexOf(':') + 1), text);
    });
    try {
      for await (const chunk of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        checksum = crc32(chunk, checksum);
        // A stored part comes as one piece.
        for (let start = 0; start < chunk.length; start += 2 ** 16) {
          const piece = chunk.subarray(start, start + 2 ** 16);
          if ((bytesInElement += piece.length) > MAX_LINE_BYTES) throw new Error('an element has no end');
          parser.write(decoder.decode(piece, { stream: true }));
          yield* takeOutput();
        }
      }
      parser.close();
      if (checksum !== entry.crc32) throw new Error('its checksum is wrong');
    } catch (error) {
      throw error instanceof FormatError ? error : damaged(file, error);
    }
  }
}

function damaged(file: InputFile, error: unknown): FormatError {
  const [reason] = (error as Error).message.replace(/[^ -~]/g, '').split(/[.:] |\.$/);
  return new FormatError(
    file,
    `The workbook or zip archive is damaged or cut short (${reason}). Save or copy it again.`,
  );
}
