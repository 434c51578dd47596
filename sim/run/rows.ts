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
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError, RunError } from '../input/errors.ts';
import type { Outcome } from '../models/model.ts';
import { valueAt } from '../models/parameter-list.ts';
import type { RunState } from './checkpoint.ts';
import { csvText } from './csv-text.ts';
import { reasonOf } from './files.ts';
import type { Plan } from './plan.ts';

/**
 * One CSV row for each trial and point. Rows stream into FILE.partial; the header joins them when the run ends,
 * because an outcome may first appear in any trial.
 */
export class RowsFile {
  readonly #path: string;
  readonly #partialPath: string;
  readonly #keyColumns: string[];
  readonly #keysByPoint: unknown[][];
  readonly #outcomes: Set<string>;
  #bytes: number;
  #descriptor = -1;

  static async open(path: string, plan: Plan, state: RunState): Promise<RowsFile> {
    const file = new RowsFile(path, plan, state);
    mkdirSync(dirname(path), { recursive: true });
    if (state.trials > 0) await file.#recover(state);
    file.#descriptor = openSync(file.#partialPath, state.trials > 0 ? 'a' : 'w');
    return file;
  }

  private constructor(path: string, { swept, points }: Plan, { rows }: RunState) {
    this.#path = path;
    this.#partialPath = `${path}.partial`;
    this.#keyColumns = swept.length > 0 ? ['trial', 'point', ...swept] : ['trial'];
    this.#keysByPoint = points.map((params, point) =>
      swept.length > 0 ? [point, ...swept.map((name) => valueAt(params, name))] : [],
    );
    this.#outcomes = new Set(rows?.outcomes);
    this.#bytes = rows?.bytes ?? 0;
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
    try {
      writeFileSync(this.#descriptor, bytes);
    } catch (error) {
      throw new RunError(`cannot write ${this.#partialPath}: ${reasonOf(error)}`);
    }
    this.#bytes += bytes.length;
  }

  /** Puts the rows so far on the disk, and says what a checkpoint needs to go on from them. */
  flush(): RunState['rows'] {
    fsyncSync(this.#descriptor);
    return { outcomes: [...this.#outcomes], bytes: this.#bytes };
  }

  async finish(): Promise<void> {
    closeSync(this.#descriptor);
    const joined = `${this.#path}.joining`;
    writeFileSync(joined, this.#header());
    await pipeline(createReadStream(this.#partialPath), createWriteStream(joined, { flags: 'a' }));
    renameSync(joined, this.#path);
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

  async #recover({ rows, trials }: RunState): Promise<void> {
    const sizeOf = (path: string): number => (existsSync(path) ? statSync(path).size : -1);
    const start = Buffer.byteLength(this.#header());
    if (rows && sizeOf(this.#partialPath) >= rows.bytes) {
      truncateSync(this.#partialPath, rows.bytes);
    } else if (rows && sizeOf(this.#path) === start + rows.bytes) {
      await pipeline(createReadStream(this.#path, { start }), createWriteStream(this.#partialPath));
    } else {
      const advice = 'Go on without --rows, or start again with another checkpoint';
      throw new InputError(`${this.#path} does not hold the rows of the ${trials} trials in the checkpoint. ${advice}`);
    }
  }
}
