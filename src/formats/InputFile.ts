/** A file to read, gzipped or not. */
export interface InputFile {
  /** What messages call the file. The format is never taken from it. */
  name: string;
  /** That of its text, if it is not UTF-8: a label that `TextDecoder` knows. */
  encoding?: string;
  /** Whether bytes that are not UTF-8 become U+FFFD. GEO passes on what its submitters typed, in any encoding. */
  mayHaveStrayBytes?: boolean;
  /** The bytes from the start. A reader may call this more than once, and closes what it opens. */
  open(): AsyncIterable<Uint8Array>;
}
