/** A column's type by its name in PostgreSQL; for an array, that of its elements, with their type's number. */
export interface ColumnType {
  name: string;
  elementId: number | null;
}

const SIGNATURE = Buffer.from('PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0', 'latin1');
const NULL = -1;
/** UTF-8 takes at most so many for each of JavaScript's characters. */
const BYTES_PER_CHARACTER = 3;

type Writer = (value: never) => void;

/** Writes rows in the binary format of COPY. A number that is not finite is written as null. */
export class BinaryRows {
  length = 0;
  private bytes!: Buffer;
  private view!: DataView;
  private readonly writers: Writer[];

  constructor(
    types: readonly ColumnType[],
    private readonly batchBytes: number,
  ) {
    this.allocate(2 * batchBytes);
    this.length = SIGNATURE.copy(this.bytes);
    this.writers = types.map(({ name, elementId }) => {
      const write = this.writerOf(name);
      return elementId === null ? write : (values: ArrayLike<never>) => this.array(values, elementId, write);
    });
  }

  add(row: Record<string, unknown>, columns: readonly string[]): void {
    this.fieldCount(columns.length);
    for (let column = 0; column < columns.length; column++)
      this.field(row[columns[column]] as never, this.writers[column]);
  }

  /** The bytes since the last call. */
  take({ isLast = false } = {}): Buffer {
    if (isLast) this.fieldCount(NULL);
    const taken = this.bytes.subarray(0, this.length);
    this.length = 0;
    this.allocate(isLast ? 0 : 2 * this.batchBytes);
    return taken;
  }

  private writerOf(type: string): Writer {
    switch (type) {
      case 'int4':
        return (value: number) => {
          if (value !== (value | 0)) throw new RangeError(`${value} is no 32-bit integer.`);
          const start = this.sized(4);
          this.view.setInt32(start, value);
        };
      case 'float8':
        return (value: number) => {
          const start = this.sized(8);
          // Adding 0 takes the sign from −0.
          this.view.setFloat64(start, value + 0);
        };
      case 'bool':
        return (value: boolean) => {
          const start = this.sized(1);
          this.bytes[start] = Number(value);
        };
      case 'bytea':
        return (value: Uint8Array) => {
          const start = this.sized(value.length);
          this.bytes.set(value, start);
        };
      case 'jsonb':
        return (value: object) => this.text(`\x01${JSON.stringify(value)}`);
      default:
        return (value: string) => this.text(value);
    }
  }

  private field(value: never, write: Writer): void {
    if (value == null || (typeof value === 'number' && !Number.isFinite(value))) this.integer(NULL);
    else write(value);
  }

  private array(values: ArrayLike<never>, elementId: number, write: Writer): void {
    const start = this.sized(0);
    this.integer(Math.min(1, values.length));
    this.integer(0);
    this.integer(elementId);
    if (values.length > 0) {
      this.integer(values.length);
      this.integer(1);
    }
    for (let index = 0; index < values.length; index++) this.field(values[index], write);
    this.view.setInt32(start - 4, this.length - start);
  }

  private text(value: string): void {
    const start = this.sized(BYTES_PER_CHARACTER * value.length);
    this.length = start + this.bytes.write(value, start);
    this.view.setInt32(start - 4, this.length - start);
  }

  private fieldCount(count: number): void {
    const start = this.reserve(2);
    this.view.setInt16(start, count);
  }

  private integer(value: number): void {
    const start = this.reserve(4);
    this.view.setInt32(start, value);
  }

  /** Writes a field's size, and gives the place of its content. */
  private sized(size: number): number {
    this.integer(size);
    return this.reserve(size);
  }

  private reserve(size: number): number {
    if (this.length + size > this.bytes.length) this.allocate(2 * (this.length + size));
    return (this.length += size) - size;
  }

  private allocate(size: number): void {
    const bytes = Buffer.allocUnsafeSlow(size);
    if (this.length > 0) this.bytes.copy(bytes, 0, 0, this.length);
    [this.bytes, this.view] = [bytes, new DataView(bytes.buffer)];
  }
}
