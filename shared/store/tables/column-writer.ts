// One column of a Parquet file: https://parquet.apache.org/docs/file-format/data-pages/
import { zstdCompressSync } from 'node:zlib';
import type { ByteWriter, ParquetWriter, SchemaElement } from 'hyparquet-writer';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { FAST_ZSTD } from '../../formats/zstd.ts';
import { Booleans, Dictionary, type Encoder, PlainNumbers, PlainTexts, Runs } from './encodings.ts';

type PageHeader = Parameters<typeof writePageHeader>[1];
type Chunk = ParquetWriter['row_groups'][number]['columns'][number];
type ColumnChunk = Chunk & Required<Pick<Chunk, 'meta_data'>>;

interface Page {
  readonly header: PageHeader;
  readonly bytes: Uint8Array;
}

/** A level says how much of a value is there: how many of the optional and repeated steps of its path. */
const LEVEL = { null: 0, emptyList: 1 };

const ENCODERS = {
  BYTE_ARRAY: () => new PlainTexts(),
  BOOLEAN: () => new Booleans(),
  INT32: () => new PlainNumbers('INT32'),
  INT64: () => new PlainNumbers('INT64'),
  DOUBLE: () => new PlainNumbers('DOUBLE'),
};

function pageOf(header: Omit<PageHeader, `${string}_size`>, values: Uint8Array, levels: Uint8Array[] = []): Page {
  const compressed = zstdCompressSync(values, FAST_ZSTD);
  const bytes = Buffer.concat([...levels, compressed]);
  const uncompressed_page_size = bytes.length - compressed.length + values.length;
  return { header: { ...header, uncompressed_page_size, compressed_page_size: bytes.length }, bytes };
}

/** Encodes values as they come, and holds those of one group of rows. */
export class ColumnWriter {
  readonly #names: string[];
  readonly #type;
  readonly #isList: boolean;
  /** The level of a value that is there. It is 0 in a required column, which stores no levels. */
  readonly #fullLevel: number;
  readonly #levels = new Runs();
  /** For a list: 0 for its first item, and 1 for the others. */
  readonly #repeats = new Runs();
  readonly #pages: Page[] = [];
  readonly #encoder: Encoder<unknown>;
  /** Texts start each group in a dictionary. Once that is full, they are varied, and go on without one. */
  #dictionary: Dictionary | undefined;
  /** Of the page. As in Parquet, each null and each list item counts as a value. */
  #counts = { rows: 0, values: 0, nulls: 0 };
  /** Most columns repeat their value from row to row, and a run is encoded once it ends. */
  #last: unknown;
  #times = 0;
  #least = Number.POSITIVE_INFINITY;
  #greatest = Number.NEGATIVE_INFINITY;

  /** Takes the path of a `Leaf`. */
  constructor(path: readonly SchemaElement[]) {
    this.#names = path.map(({ name }) => name);
    this.#type = path.at(-1)?.type as keyof typeof ENCODERS;
    this.#isList = path.some(({ repetition_type }) => repetition_type === 'REPEATED');
    this.#fullLevel = path.filter(({ repetition_type }) => repetition_type !== 'REQUIRED').length;
    this.#encoder = ENCODERS[this.#type]();
    this.#startGroup();
  }

  add(value: unknown): void {
    if (value !== this.#last) {
      this.#encodeLast();
      this.#last = value;
    }
    this.#times++;
  }

  /** Writes the group's pages to `file`, and says where they are. */
  endGroup(file: ByteWriter): ColumnChunk {
    this.#encodeLast();
    this.#endPage();
    const pages = this.#pages.splice(0);
    const start = file.offset;
    let [dataStart, savedBytes, values, nulls] = [start, 0, 0, 0];
    for (const { header, bytes } of pages) {
      writePageHeader(file, header);
      file.appendBytes(bytes);
      if (header.type === 'DICTIONARY_PAGE') dataStart = file.offset;
      savedBytes += header.uncompressed_page_size - header.compressed_page_size;
      values += header.data_page_header_v2?.num_values ?? 0;
      nulls += header.data_page_header_v2?.num_nulls ?? 0;
    }
    const statistics = this.#isList ? undefined : this.#statistics(nulls);
    this.#startGroup();
    return {
      file_offset: BigInt(start),
      meta_data: {
        type: this.#type,
        encodings: [...new Set(pages.map(({ header }) => header.data_page_header_v2?.encoding ?? 'PLAIN'))],
        path_in_schema: this.#names,
        codec: 'ZSTD',
        num_values: BigInt(values),
        total_compressed_size: BigInt(file.offset - start),
        total_uncompressed_size: BigInt(file.offset - start + savedBytes),
        data_page_offset: BigInt(dataStart),
        dictionary_page_offset: dataStart > start ? BigInt(start) : undefined,
        statistics,
      },
    };
  }

  /** With these, a question about one page's links skips the groups that hold only other ids, or only nulls. */
  #statistics(nulls: number): ColumnChunk['meta_data']['statistics'] {
    const hasRange = this.#type === 'INT32' && this.#least <= this.#greatest;
    return { null_count: BigInt(nulls), ...(hasRange && { min_value: this.#least, max_value: this.#greatest }) };
  }

  #startGroup(): void {
    this.#dictionary = this.#type === 'BYTE_ARRAY' ? new Dictionary() : undefined;
    [this.#least, this.#greatest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  }

  #encodeLast(): void {
    const times = this.#times;
    this.#times = 0;
    if (this.#isList) {
      for (let time = 0; time < times; time++) this.#addList(this.#last as readonly unknown[] | null | undefined);
    } else if (times > 0) {
      this.#makeRoomFor(1);
      this.#addValue(this.#last, times);
      this.#counts.rows += times;
    }
  }

  #addList(list: readonly unknown[] | null | undefined): void {
    this.#makeRoomFor(list?.length ?? 0);
    this.#counts.rows++;
    this.#repeats.add(0, 1);
    if (!list?.length) this.#addNull(list ? LEVEL.emptyList : LEVEL.null, 1);
    list?.forEach((item, index) => {
      if (index > 0) this.#repeats.add(1, 1);
      this.#addValue(item, 1);
    });
  }

  #addNull(level: number, times: number): void {
    this.#levels.add(level, times);
    this.#counts.values += times;
    this.#counts.nulls += times;
  }

  #addValue(value: unknown, times: number): void {
    if (this.#fullLevel > 0) {
      if (value === null || value === undefined) return void this.#addNull(this.#fullLevel - 1, times);
      this.#levels.add(this.#fullLevel, times);
    }
    this.#counts.values += times;
    if (this.#dictionary) this.#dictionary.add(value as string, times);
    else this.#encoder.add(value, times);
    if (typeof value !== 'number') return;
    if (value < this.#least) this.#least = value;
    if (value > this.#greatest) this.#greatest = value;
  }

  #makeRoomFor(values: number): void {
    if (this.#dictionary?.hasRoomFor(values) === false) this.#endPage();
  }

  #endPage(): void {
    const [dictionary, { rows, values, nulls }] = [this.#dictionary, this.#counts];
    this.#dictionary = undefined;
    this.#counts = { rows: 0, values: 0, nulls: 0 };
    if (rows === 0) return;
    const encoder = dictionary?.size ? dictionary : this.#encoder;
    if (dictionary?.size) {
      const dictionary_page_header = { num_values: dictionary.size, encoding: 'PLAIN' } as const;
      this.#pages.push(pageOf({ type: 'DICTIONARY_PAGE', dictionary_page_header }, dictionary.entries()));
    }
    const [repeats, levels] = [this.#repeats.take(), this.#levels.take()];
    const data_page_header_v2 = {
      num_rows: rows,
      num_values: values,
      num_nulls: nulls,
      encoding: encoder.encoding,
      repetition_levels_byte_length: repeats.length,
      definition_levels_byte_length: levels.length,
      is_compressed: true,
    };
    this.#pages.push(pageOf({ type: 'DATA_PAGE_V2', data_page_header_v2 }, encoder.take(), [repeats, levels]));
  }
}
