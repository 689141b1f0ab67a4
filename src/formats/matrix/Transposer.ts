import { ScratchFile } from '../ScratchFile.js';
import type { MatrixRow } from './Matrix.js';

const MOST_BANDS = 1024;
const ENTRIES_PER_BUFFER = 4096;

/**
 * Takes a matrix's values in any order and gives them back row by row, in bounded memory. The rows are cut into bands;
 * a band's values other than 0 gather in its buffer, which goes to a scratch file whenever it is full.
 */
export class Transposer {
  private readonly rowsPerBand: number;
  /** Each entry's place in its band, sample by sample. */
  private readonly places: Uint32Array;
  private readonly values: Float64Array;
  private readonly filled: Uint32Array;
  /** For each band, where its full buffers are in the scratch file. */
  private readonly spills: number[][];
  private scratch: ScratchFile | null = null;

  constructor(private readonly labels: readonly string[]) {
    this.rowsPerBand = Math.max(1, Math.ceil(labels.length / MOST_BANDS));
    const bandCount = Math.ceil(labels.length / this.rowsPerBand);
    this.places = new Uint32Array(bandCount * ENTRIES_PER_BUFFER);
    this.values = new Float64Array(bandCount * ENTRIES_PER_BUFFER);
    this.filled = new Uint32Array(bandCount);
    this.spills = Array.from({ length: bandCount }, () => []);
  }

  /** Hands a new one to `fill`, and frees it if that fails. */
  static async filledBy(
    labels: readonly string[],
    fill: (transposer: Transposer) => Promise<void>,
  ): Promise<Transposer> {
    const transposer = new Transposer(labels);
    try {
      await fill(transposer);
      return transposer;
    } catch (error) {
      transposer.close();
      throw error;
    }
  }

  /** Values for one place add up, as in every sparse format. */
  add(row: number, sample: number, value: number): void {
    if (value === 0) return;
    const band = Math.floor(row / this.rowsPerBand);
    const entry = band * ENTRIES_PER_BUFFER + this.filled[band];
    this.places[entry] = (sample - band) * this.rowsPerBand + row;
    this.values[entry] = value;
    if (++this.filled[band] < ENTRIES_PER_BUFFER) return;
    this.scratch ??= new ScratchFile();
    this.spills[band].push(this.scratch.size);
    for (const part of this.bufferOf(band, ENTRIES_PER_BUFFER)) this.scratch.append(part);
    this.filled[band] = 0;
  }

  /** The parts of a `Matrix` that it provides, once every value is in. */
  contents(sampleCount: number): { rows: Iterable<MatrixRow>; rowCount: number; close: () => void } {
    return { rows: this.rows(sampleCount), rowCount: this.labels.length, close: () => this.close() };
  }

  close(): void {
    this.scratch?.close();
    this.scratch = null;
  }

  private bufferOf(band: number, length: number): [Uint32Array, Float64Array] {
    const start = band * ENTRIES_PER_BUFFER;
    return [this.places.subarray(start, start + length), this.values.subarray(start, start + length)];
  }

  private *rows(sampleCount: number): Generator<MatrixRow> {
    const { labels, rowsPerBand } = this;
    const dense = new Float64Array(rowsPerBand * sampleCount);
    const scatter = ([places, values]: [Uint32Array, Float64Array]): void => {
      for (let entry = 0; entry < places.length; entry++) dense[places[entry]] += values[entry];
    };
    for (const [band, spills] of this.spills.entries()) {
      dense.fill(0);
      scatter(this.bufferOf(band, this.filled[band]));
      const buffer = this.bufferOf(band, ENTRIES_PER_BUFFER);
      for (const position of spills) {
        this.scratch!.read(buffer[0], position);
        this.scratch!.read(buffer[1], position + buffer[0].byteLength);
        scatter(buffer);
      }
      for (const [row, label] of labels.slice(band * rowsPerBand, (band + 1) * rowsPerBand).entries()) {
        const values = new Float64Array(sampleCount);
        for (let sample = 0; sample < sampleCount; sample++) values[sample] = dense[sample * rowsPerBand + row];
        yield { label, values };
      }
    }
  }
}
