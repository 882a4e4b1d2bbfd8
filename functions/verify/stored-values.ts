// Values as a blob, for another invocation to read. An index is a gigabyte of typed arrays, so those are streamed from
// and into their own memory, after the rest of their value.
import { Deserializer, Serializer } from 'node:v8';
import type { Blobs } from '../../shared/store/blobs.ts';
import { missingDraftError } from '../../shared/store/damage.ts';

const VIEWS = [
  Buffer,
  Uint8Array,
  Uint16Array,
  Uint32Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Float32Array,
  Float64Array,
];
const LENGTH_BYTES = 4;
const CHUNK_BYTES = 2 ** 20;

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

class ValueSerializer extends Serializer {
  readonly arrays: Uint8Array[] = [];
  declare _setTreatArrayBufferViewsAsHostObjects: (flag: boolean) => void;

  _writeHostObject(view: ArrayBufferView): void {
    const kind = VIEWS.findIndex((View) => view instanceof View);
    if (kind < 0) throw new Error(`A step cannot give a ${view.constructor.name}`);
    this.writeUint32(kind);
    this.writeUint32(view.byteLength);
    this.arrays.push(bytesOf(view));
  }
}

class ValueDeserializer extends Deserializer {
  /** They are still empty when the value has been read. */
  readonly arrays: Uint8Array[] = [];

  _readHostObject(): ArrayBufferView {
    const [View, buffer] = [VIEWS[this.readUint32()], new ArrayBuffer(this.readUint32())];
    this.arrays.push(new Uint8Array(buffer));
    return View === Buffer ? Buffer.from(buffer) : new (View as typeof Uint8Array)(buffer);
  }
}

export function writeValues(blobs: Blobs, key: string, values: AsyncIterable<unknown> | unknown[]): Promise<void> {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const value of values) {
      const serializer = new ValueSerializer();
      serializer._setTreatArrayBufferViewsAsHostObjects(true);
      serializer.writeHeader();
      serializer.writeValue(value);
      const head = serializer.releaseBuffer();
      for (const bytes of [bytesOf(Uint32Array.of(head.length)), head, ...serializer.arrays])
        for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
    }
    yield new Uint8Array(LENGTH_BYTES);
  }
  return blobs.upload(key, chunks());
}

export async function* readValues<Value>(blobs: Blobs, key: string): AsyncGenerator<Value> {
  const chunks = (async function* (): AsyncGenerator<Uint8Array, undefined> {
    yield* (await blobs.download(key)) ?? [];
  })();
  let rest: Uint8Array = new Uint8Array();

  async function fill<Bytes extends Uint8Array>(target: Bytes): Promise<Bytes> {
    for (let at = 0; at < target.length; ) {
      const chunk = rest.length > 0 ? rest : (await chunks.next()).value;
      if (!chunk) throw missingDraftError(key);
      const taken = chunk.subarray(0, target.length - at);
      target.set(taken, at);
      [at, rest] = [at + taken.length, chunk.subarray(taken.length)];
    }
    return target;
  }

  try {
    for (;;) {
      const [length] = new Uint32Array((await fill(new Uint8Array(LENGTH_BYTES))).buffer);
      if (!length) return;
      const deserializer = new ValueDeserializer(await fill(new Uint8Array(length)));
      deserializer.readHeader();
      const value = deserializer.readValue();
      for (const array of deserializer.arrays) await fill(array);
      yield value;
    }
  } finally {
    await chunks.return(undefined);
  }
}
