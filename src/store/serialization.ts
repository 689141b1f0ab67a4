// V8's serialization, except that each typed array comes back with a buffer of its own, shared if it was shared.
// Node's default leaves them as views of the whole message, which passing one to a thread would then copy.
import v8 from 'node:v8';

const VIEW_TYPES = [
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
] as unknown as (new (buffer: ArrayBufferLike) => NodeJS.TypedArray)[];

class Serializer extends v8.DefaultSerializer {
  _writeHostObject(view: NodeJS.TypedArray): void {
    const type = VIEW_TYPES.findIndex((Type) => view instanceof Type);
    if (type < 0) throw new TypeError(`A ${view.constructor.name} cannot be stored.`);
    this.writeUint32(type);
    this.writeUint32(Number(view.buffer instanceof SharedArrayBuffer));
    this.writeDouble(view.byteLength);
    this.writeRawBytes(view);
  }
}

class Deserializer extends v8.DefaultDeserializer {
  _readHostObject(): NodeJS.TypedArray {
    const [type, isShared, length] = [this.readUint32(), this.readUint32(), this.readDouble()];
    const buffer = isShared ? new SharedArrayBuffer(length) : new ArrayBuffer(length);
    new Uint8Array(buffer).set(this.readRawBytes(length));
    return new VIEW_TYPES[type](buffer);
  }
}

export function serialize(value: unknown): Buffer {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

export function deserialize(bytes: Buffer): unknown {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}
