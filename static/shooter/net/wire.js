// The bit-packed delta codec of `src/engine/codec`, driven entirely by the field tables in the hello.

/** @import { Field, Section } from './messages.js' */
/** @typedef {Record<string, number | boolean | string | null>} Row */

class BitReader {
  #read = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  bit() {
    if (this.#read >= this.bytes.length * 8) throw new RangeError('the message ends early');
    return (this.bytes[this.#read >> 3] >> (this.#read++ & 7)) & 1;
  }

  /** Elias gamma: n zeros, a one, then the n bits below the number's highest. */
  gamma() {
    let width = 0;
    while (!this.bit()) if (++width === 32) throw new RangeError('a number is too large');
    let number = 1 << width;
    for (let place = 0; place < width; place++) number |= this.bit() << place;
    return number >>> 0;
  }

  finish() {
    if (Math.ceil(this.#read / 8) !== this.bytes.length) throw new RangeError('the message goes on after its end');
  }
}

export class BitWriter {
  #written = 0;
  /** @type {number[]} */
  bytes = [];

  /** @param {number} bit */
  bit(bit) {
    if (this.#written % 8 === 0) this.bytes.push(0);
    this.bytes[this.#written >> 3] |= bit << (this.#written++ & 7);
  }

  /** @param {number} number At least 1. */
  gamma(number) {
    const width = 31 - Math.clz32(number);
    for (let place = 0; place <= width; place++) this.bit(Number(place === width));
    for (let place = 0; place < width; place++) this.bit((number >>> place) & 1);
  }
}

/** @type {WeakMap<Field[], Row>} */
const emptyRows = new WeakMap();

/**
 * A row with every field null. Copying it allocates a row once, where adding fields one by one would reallocate.
 * @param {Field[]} fields
 */
export function blankOf(fields) {
  if (!emptyRows.has(fields)) emptyRows.set(fields, Object.fromEntries(fields.map(({ name }) => [name, null])));
  return /** @type {Row} */ (emptyRows.get(fields));
}

/** A record's last value, and the value expected next. `Int32Array` wraps as Rust's `wrapping_add` does. */
export class Baseline {
  /** Shared between messages for as long as nothing in it changes. @type {Row | null} */
  #row = null;

  /** @param {Field[]} fields */
  constructor(fields) {
    this.fields = fields;
    this.last = new Int32Array(fields.length);
    this.expected = new Int32Array(fields.length);
  }

  /** Takes `expected` as the new value. */
  advance() {
    const { fields, last, expected } = this;
    for (let index = 0; index < fields.length; index++) {
      const now = expected[index];
      if (now !== last[index]) this.#row = null;
      if (fields[index].drifts) expected[index] = 2 * now - last[index];
      last[index] = now;
    }
  }

  /** Resets the prediction of drifting fields, for a record that has only just appeared. */
  expectNoChange() {
    this.expected.set(this.last);
    return this;
  }

  /** @param {BitReader} reader */
  read(reader) {
    for (let index = -1; reader.bit();) {
      index += reader.gamma();
      if (index >= this.fields.length) throw new RangeError('a field is not in the table');
      this.expected[index] += reader.bit() ? -reader.gamma() : reader.gamma();
    }
    this.advance();
    return this;
  }

  /**
   * @param {Row} row
   * @param {BitWriter} writer
   */
  write(row, writer) {
    let lastWritten = -1;
    this.fields.forEach((field, index) => {
      const residual = (toInt(field, row[field.name]) - this.expected[index]) | 0;
      if (residual === 0) return;
      writer.bit(1);
      writer.gamma(index - lastWritten);
      writer.bit(Number(residual < 0));
      writer.gamma(Math.abs(residual));
      lastWritten = index;
      this.expected[index] += residual;
    });
    writer.bit(0);
    this.advance();
  }

  row() {
    if (this.#row) return this.#row;
    const { fields, last } = this;
    const row = { ...blankOf(fields) };
    for (let index = 0; index < fields.length; index++) row[fields[index].name] = fromInt(fields[index], last[index]);
    return (this.#row = row);
  }
}

/**
 * @param {Field & { names?: string[] }} field
 * @param {Row[string]} value
 */
function toInt({ names, optional, shift = 0 }, value) {
  if (value === null) return 0;
  const int = names ? names.indexOf(String(value)) : Number(value);
  // In an optional field 0 is null, so the values from 0 up travel as one more.
  return (optional && int >= 0 ? int + 1 : int) >> shift;
}

/**
 * @param {Field & { names?: string[] }} field
 * @param {number} int
 */
function fromInt({ kind, names, optional, shift = 0 }, int) {
  if (optional && int === 0) return null;
  const value = (int << shift) - (optional && int > 0 ? 1 : 0);
  return names ? names[value] : kind === 'bool' ? value === 1 : value;
}

/**
 * @param {Section} section
 * @returns {(reader: BitReader) => Row | Row[]}
 */
function sectionReader({ shape, fields }) {
  if (shape === 'one') {
    const only = new Baseline(fields);
    return (reader) => only.read(reader).row();
  }
  const key = fields.findIndex((field) => field.key);
  /** @type {Baseline[]} */
  const known = [];
  /** @type {Row[]} */
  let rows = [];
  /** @type {(one: Baseline, other: Baseline) => number} */
  const byKey = (one, other) => one.last[key] - other.last[key];
  /** @type {(record: Baseline, index: number) => boolean} */
  const isUnchanged = (record, index) => record.row() === rows[index];
  return (reader) => {
    if (shape === 'events') known.length = 0;
    if (reader.bit()) {
      let kept = 0;
      for (const record of known) if (reader.bit()) known[kept++] = record.read(reader);
      known.length = kept;
      while (reader.bit()) known.push(new Baseline(fields).read(reader).expectNoChange());
      if (shape === 'list') known.sort(byKey);
    } else {
      for (const record of known) record.advance();
    }
    const same = known.length === rows.length && known.every(isUnchanged);
    return same ? rows : (rows = known.map((record) => record.row()));
  };
}

/**
 * Reads one stream of messages. Unchanged records and lists are the same objects as before, so they must not be
 * modified. After a `RangeError` the stream cannot be read further.
 * @param {Section[]} sections
 * @returns {(bytes: Uint8Array) => unknown}
 */
export function decoder(sections) {
  const readers = sections.map(sectionReader);
  return (bytes) => {
    const reader = new BitReader(bytes);
    /** @type {Record<string, Row | Row[]>} */
    const message = {};
    sections.forEach(({ name }, index) => (message[name] = readers[index](reader)));
    reader.finish();
    return message;
  };
}

/**
 * Writes one stream of messages, whose sections are single records: a client sends no lists.
 * @param {Section[]} sections
 * @returns {(message: object) => Uint8Array<ArrayBuffer>}
 */
export function encoder(sections) {
  const baselines = sections.map(({ fields }) => new Baseline(fields));
  return (message) => {
    const writer = new BitWriter();
    const rows = /** @type {Record<string, Row>} */ (message);
    sections.forEach(({ name }, index) => baselines[index].write(rows[name], writer));
    return Uint8Array.from(writer.bytes);
  };
}
