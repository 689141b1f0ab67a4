/** A file to read, gzipped or not. */
export interface InputFile {
  /** What messages call the file. The format is never taken from it. */
  name: string;
  /** The bytes from the start. A reader may call this more than once, and closes what it opens. */
  open(): AsyncIterable<Uint8Array>;
}
