import { isAscii } from 'node:buffer';
import { createHash } from 'node:crypto';
import {
  closeSync,
  constants,
  createReadStream,
  existsSync,
  fsyncSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../../core/input/errors.ts';
import type { Outcome } from '../../../core/model/model.ts';
import { valueAt } from '../../../core/parameters/list.ts';
import { BYTE_ORDER_MARK, csvText } from '../../../host/files/csv-text.ts';
import { reasonOf, writeTextFile, writing } from '../../../host/files/files.ts';
import { followLinks } from '../../../host/files/follow-links.ts';
import { removeLeftover } from '../../../host/files/replace-file.ts';
import type { Plan } from '../plan/plan.ts';
import type { RunState } from './checkpoint.ts';

const [QUOTE, COMMA, LINE_END] = [0x22, 0x2c, 0x0a];

/** Beside the file that a link leads to, which may be on a larger disk. One that lies beside the link is taken up. */
export function partialPathOf(path: string): string {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return `${isLink && !existsSync(`${path}.partial`) ? followLinks(path) : path}.partial`;
}

/**
 * One CSV row for each trial and point. Rows stream into FILE.partial; the header and any missing cells
 * are added when the run ends, because an outcome may first appear in any trial.
 */
export class RowsFile {
  readonly #path: string;
  readonly #partialPath: string;
  readonly #keyColumns: string[];
  readonly #keysByPoint: unknown[][];
  readonly #outcomes: Set<string>;
  #records: number;
  #digest = new RecordsDigest();
  #bytes = 0;
  #isAscii = true;
  #flushedBytes = 0;
  #descriptor = -1;

  static async open(path: string, plan: Plan, state: RunState): Promise<RowsFile> {
    const file = new RowsFile(path, plan, state);
    file.#checkPartial();
    if (state.trials > 0) await file.#recover(plan, state);
    writing(path, () => {
      mkdirSync(dirname(followLinks(file.#partialPath)), { recursive: true });
      // Not for appending: Windows cannot cut a file that is open for that.
      file.#descriptor = openSync(file.#partialPath, constants.O_WRONLY | constants.O_CREAT);
      ftruncateSync(file.#descriptor, file.#bytes);
    });
    file.#flushedBytes = file.#bytes;
    return file;
  }

  private constructor(path: string, { swept, points }: Plan, { rows, trials }: RunState) {
    this.#path = path;
    this.#partialPath = partialPathOf(path);
    this.#keyColumns = swept.length > 0 ? ['trial', 'point', ...swept] : ['trial'];
    this.#keysByPoint = points.map((params, point) =>
      swept.length > 0 ? [point, ...swept.map((name) => valueAt(params, name))] : [],
    );
    this.#outcomes = new Set(rows?.outcomes);
    this.#records = trials * points.length;
  }

  append(firstTrial: number, outcomesByPoint: Outcome[][]): void {
    const records = outcomesByPoint[0]!.flatMap((_, offset) =>
      outcomesByPoint.map((outcomes, point) => {
        const outcome = outcomes[offset]!;
        for (const name in outcome) this.#outcomes.add(name);
        const values = Array.from(this.#outcomes, (name) => (Object.hasOwn(outcome, name) ? outcome[name] : null));
        return [firstTrial + offset, ...this.#keysByPoint[point]!, ...values];
      }),
    );
    const bytes = Buffer.from(csvText(records));
    writing(this.#path, () => {
      for (let done = 0; done < bytes.length; ) {
        done += writeSync(this.#descriptor, bytes, done, bytes.length - done, this.#bytes + done);
      }
    });
    this.#count(bytes);
    this.#records += records.length;
  }

  /** Puts the rows so far on the disk, and says what a checkpoint needs to know them again. */
  flush(): RunState['rows'] {
    writing(this.#path, () => fsyncSync(this.#descriptor));
    this.#flushedBytes = this.#bytes;
    return { outcomes: [...this.#outcomes], digest: this.#digest.value };
  }

  finish(): Promise<void> {
    return writeTextFile(this.#path, this.#finishedContent());
  }

  /** The partial rows are worth keeping, as far as they were flushed, if a checkpoint may go on from them. */
  close(keepPartial: boolean): void {
    if (keepPartial) ftruncateSync(this.#descriptor, this.#flushedBytes);
    closeSync(this.#descriptor);
    if (!keepPartial) removeLeftover(this.#partialPath);
  }

  #count(bytes: Buffer): void {
    this.#digest.add(bytes);
    this.#bytes += bytes.length;
    this.#isAscii &&= isAscii(bytes);
  }

  #header(): string {
    const outcomes = [...this.#outcomes].map((name) => (this.#keyColumns.includes(name) ? `outcome.${name}` : name));
    return csvText([[...this.#keyColumns, ...outcomes]]);
  }

  async *#finishedContent(): AsyncGenerator<string | Buffer> {
    const header = this.#header();
    yield this.#isAscii && isAscii(Buffer.from(header)) ? header : BYTE_ORDER_MARK + header;
    const digest = new RecordsDigest();
    const columns = this.#keyColumns.length + this.#outcomes.size;
    for await (const bytes of paddedRecords(createReadStream(this.#partialPath), this.#records, columns)) {
      digest.add(bytes);
      yield bytes;
    }
    // The lock does not reach other machines.
    if (digest.value !== this.#digest.value) throw new Error(`something else has written to ${this.#partialPath}`);
  }

  /** Whatever bears the name must be what a run left there, which begins with trial 0. */
  #checkPartial(): void {
    const found = lstatSync(this.#partialPath, { throwIfNoEntry: false });
    if (!found || (found.isFile() && /^(0[,\n]?)?$/.test(startOf(this.#partialPath, 2)))) return;
    throw new InputError(`cannot write ${this.#path}: ${this.#partialPath} is in the way, and no run left it there`);
  }

  /** Takes up the rows of a killed run from FILE.partial, or else those of an ended run from FILE. */
  async #recover(plan: Plan, state: RunState): Promise<void> {
    const fromPartial = () => paddedRecords(createReadStream(this.#partialPath), this.#records, 0);
    const partialFault = await this.#faultIn(fromPartial, plan, state);
    if (partialFault === undefined) return;
    const fromFinished = () => {
      const header = (startOf(this.#path, 3) === BYTE_ORDER_MARK ? BYTE_ORDER_MARK : '') + this.#header();
      const start = Buffer.byteLength(header);
      if (startOf(this.#path, start) !== header) throw new Error('its header is not the one that the run wrote');
      return paddedRecords(createReadStream(this.#path, { start }), this.#records, 0);
    };
    const fault = await this.#faultIn(fromFinished, plan, state);
    if (fault === undefined) return writeTextFile(this.#partialPath, fromFinished());
    const reason = existsSync(this.#partialPath) ? `in ${this.#partialPath}, ${partialFault}` : fault;
    const advice = 'Go on without --rows, or start again with another checkpoint';
    throw new InputError(
      `${this.#path} cannot go on from the checkpoint of ${state.trials} trials: ${reason}. ${advice}`,
    );
  }

  /** Counts the records afresh, and says why they are not those of the checkpoint, if they are not. */
  async #faultIn(read: () => AsyncIterable<Buffer>, plan: Plan, state: RunState): Promise<string | undefined> {
    const { rows } = state;
    if (!rows) return 'the checkpoint was made without --rows';
    [this.#digest, this.#bytes, this.#isAscii] = [new RecordsDigest(), 0, true];
    try {
      for await (const bytes of read()) this.#count(bytes);
      const match = rows.digest
        ? rows.digest === this.#digest.value
        : await (await import('../../../stored/rows-add-up.ts')).rowsAddUp(
            read(),
            this.#keyColumns.length,
            plan.model,
            state,
          );
      return match ? undefined : 'the rows are those of another run, or have been changed';
    } catch (error) {
      return reasonOf(error);
    }
  }
}

function startOf(path: string, length: number): string {
  const [descriptor, bytes] = [openSync(path, 'r'), Buffer.alloc(length)];
  try {
    return bytes.toString('utf8', 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

// No cell is read here: the bytes of our own rows pass through as they are, and only the ends of records are found.
// csv-parse takes eight times as long over that, as long as writing the rows did, and a resumed run does it repeatedly.
/** Passes on exactly `count` records of our own CSV, each filled up to `columns` cells. Throws if there are fewer. */
async function* paddedRecords(source: AsyncIterable<Buffer>, count: number, columns: number): AsyncGenerator<Buffer> {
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
class RecordsDigest {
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
