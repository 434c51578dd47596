// No cell is read here: the bytes of our own rows pass through as they are, and only the ends of records are found.
// csv-parse takes eight times as long over that, as long as writing the rows did, and a resumed run does it repeatedly.
import { createHash } from 'node:crypto';

const [QUOTE, COMMA, LINE_END] = [0x22, 0x2c, 0x0a];

/** Passes on exactly `count` records of our own CSV, each filled up to `columns` cells. Throws if there are fewer. */
export async function* paddedRecords(
  source: AsyncIterable<Buffer>,
  count: number,
  columns: number,
): AsyncGenerator<Buffer> {
  let [left, cells, quoted] = [count, 1, false];
  for await (const bytes of source) {
    const parts: Buffer[] = [];
    let [from, at] = [0, 0];
    for (; at < bytes.length && left > 0; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) quoted = !quoted;
      if (quoted) continue;
      if (byte === COMMA) cells++;
      if (byte !== LINE_END) continue;
      if (cells < columns) {
        parts.push(bytes.subarray(from, at), Buffer.alloc(columns - cells, COMMA));
        from = at;
      }
      cells = 1;
      left--;
    }
    yield Buffer.concat([...parts, bytes.subarray(from, at)]);
    if (left === 0) return;
  }
  if (left > 0) throw new Error(`${left} of the ${count} rows are missing`);
}

/** A hash of records that is the same however they are cut into pieces, and however far they are filled up. */
export class RecordsDigest {
  readonly #hash = createHash('sha256');
  // Commas count only once something other than a line's end follows them.
  #commas = '';

  add(bytes: Buffer): void {
    const text = this.#commas + bytes.toString('latin1');
    let end = text.length;
    while (text[end - 1] === ',') end--;
    this.#commas = text.slice(end);
    this.#hash.update(text.slice(0, end).replace(/(?<!,),+\n/g, '\n'), 'latin1');
  }

  get value(): string {
    return this.#hash.copy().digest('hex');
  }
}
