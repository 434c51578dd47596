import {
  closeSync,
  createReadStream,
  createWriteStream,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { InputError, RunError } from '../input/errors.ts';
import type { Outcome } from '../models/model.ts';
import { valueAt } from '../models/parameter-list.ts';
import type { RunState } from './checkpoint.ts';
import { paddedRecords } from './csv-records.ts';
import { csvText } from './csv-text.ts';
import { reasonOf } from './files.ts';
import type { Plan } from './plan.ts';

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
  #descriptor = -1;

  static async open(path: string, plan: Plan, state: RunState): Promise<RowsFile> {
    const file = new RowsFile(path, plan, state);
    mkdirSync(dirname(path), { recursive: true });
    if (state.trials > 0) await file.#recover(state);
    file.#descriptor = openSync(file.#partialPath, state.trials > 0 ? 'a' : 'w');
    return file;
  }

  private constructor(path: string, { swept, points }: Plan, { rows, trials }: RunState) {
    this.#path = path;
    this.#partialPath = `${path}.partial`;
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
    try {
      writeFileSync(this.#descriptor, csvText(records));
    } catch (error) {
      throw new RunError(`cannot write ${this.#partialPath}: ${reasonOf(error)}`);
    }
    this.#records += records.length;
  }

  /** Puts the rows so far on the disk, and says what a checkpoint needs to go on from them. */
  flush(): RunState['rows'] {
    fsyncSync(this.#descriptor);
    return { outcomes: [...this.#outcomes] };
  }

  async finish(): Promise<void> {
    closeSync(this.#descriptor);
    await this.#copyRecords(createReadStream(this.#partialPath), this.#header(), this.#path);
    rmSync(this.#partialPath);
  }

  /** Leaves the file at `path` as it was. The partial rows stay only if a checkpoint may go on from them. */
  abandon(keepPartial: boolean): void {
    closeSync(this.#descriptor);
    if (!keepPartial) rmSync(this.#partialPath);
  }

  #header(): string {
    const outcomes = [...this.#outcomes].map((name) => (this.#keyColumns.includes(name) ? `outcome.${name}` : name));
    return csvText([[...this.#keyColumns, ...outcomes]]);
  }

  async #copyRecords(source: Readable, header: string, target: string): Promise<void> {
    const copy = `${this.#path}.copy`;
    const columns = this.#keyColumns.length + this.#outcomes.size;
    try {
      writeFileSync(copy, header);
      await pipeline(paddedRecords(source, this.#records, columns), createWriteStream(copy, { flags: 'a' }));
      renameSync(copy, target);
    } finally {
      rmSync(copy, { force: true });
    }
  }

  /** Takes up the rows of a killed run from FILE.partial, or else those of an ended run from FILE. */
  async #recover({ rows, trials }: RunState): Promise<void> {
    const start = Buffer.byteLength(this.#header());
    try {
      if (!rows) throw new Error('it was made without --rows');
      const killed = existsSync(this.#partialPath);
      if (!killed && (await text(createReadStream(this.#path, { end: start - 1 }))) !== this.#header()) {
        throw new Error('its columns differ');
      }
      await this.#copyRecords(
        killed ? createReadStream(this.#partialPath) : createReadStream(this.#path, { start }),
        '',
        this.#partialPath,
      );
    } catch (error) {
      const advice = 'Go on without --rows, or start again with another checkpoint';
      throw new InputError(
        `${this.#path} cannot go on from the checkpoint of ${trials} trials: ${reasonOf(error)}. ${advice}`,
      );
    }
  }
}
