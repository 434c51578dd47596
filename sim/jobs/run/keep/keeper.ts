import { InputError } from '../../../core/input/errors.ts';
import type { Outcome } from '../../../core/model/model.ts';
import type { Unlock } from '../../../host/files/file-lock.ts';
import { WriteError } from '../../../host/files/files.ts';
import { followLinks } from '../../../host/files/follow-links.ts';
import type { RunOptions } from '../options.ts';
import type { Plan } from '../plan/plan.ts';
import { type RunState, saveCheckpoint } from './checkpoint.ts';
import type { RowsFile } from './rows.ts';

const LEAST_SAVE_GAP_MS = 500;
// However large a checkpoint grows, saving it takes a twentieth of the time at most.
const SAVE_GAP_PER_SAVE_TIME = 20;

/**
 * Keeps a run's checkpoint and rows in step with it. If one cannot be written the run goes on, so that its result is
 * not lost as well, and the two files stay at a place from which it can be resumed.
 */
export class Keeper {
  readonly #plan: Plan;
  readonly #options: RunOptions;
  readonly #unlocks: Unlock[] = [];
  readonly #failures = new Map<'checkpoint' | 'rows', WriteError>();
  #rows: RowsFile | undefined;
  #nextSaveMs = 0;
  /** How many trials the checkpoint holds. */
  savedTrials = 0;

  /** Runs `work` with the files locked. If one was not written, rejects with a `WriteError` that holds the result. */
  static async during<Result>(plan: Plan, options: RunOptions, work: (keeper: Keeper) => Promise<Result>) {
    const keeper = new Keeper(plan, options);
    try {
      await keeper.#lock();
      const result = await work(keeper);
      const messages = [...keeper.#failures.values()].map(({ message }) => message);
      if (messages.length > 0) throw new WriteError(messages.join('\n'), result);
      return result;
    } finally {
      keeper.#release();
    }
  }

  private constructor(plan: Plan, options: RunOptions) {
    this.#plan = plan;
    this.#options = options;
  }

  async begin(state: RunState): Promise<void> {
    this.savedTrials = state.trials;
    const { rows } = this.#options;
    if (rows !== undefined) this.#rows = await (await import('./rows.ts')).RowsFile.open(rows, this.#plan, state);
  }

  /** Call after each merge, with the chunk's rows. */
  async addRows(firstTrial: number, outcomesByPoint: Outcome[][]): Promise<void> {
    if (this.#rows) await this.#attempt('rows', () => this.#rows!.append(firstTrial, outcomesByPoint));
  }

  get isSaveDue(): boolean {
    return performance.now() >= this.#nextSaveMs;
  }

  save(state: RunState): Promise<void> {
    return this.saveWith(async (path, rows) => {
      await saveCheckpoint(path, this.#plan, { ...state, rows });
      this.savedTrials = state.trials;
    });
  }

  /** For a checkpoint of any form. */
  async saveWith(write: (path: string, rows: RunState['rows']) => Promise<void>): Promise<void> {
    const { checkpoint } = this.#options;
    if (checkpoint === undefined) return;
    const startMs = performance.now();
    const rows = this.#rows && (await this.#attempt('rows', () => this.#rows!.flush()));
    // A checkpoint that ran ahead of its rows could never go on with them.
    if (this.#failures.has('rows')) return;
    await this.#attempt('checkpoint', async () => {
      await write(checkpoint, rows);
      this.#failures.delete('checkpoint');
    });
    const endMs = performance.now();
    this.#nextSaveMs = endMs + Math.max(LEAST_SAVE_GAP_MS, (endMs - startMs) * SAVE_GAP_PER_SAVE_TIME);
  }

  async finish(): Promise<void> {
    if (this.#rows) await this.#attempt('rows', () => this.#rows!.finish());
    // The finished file now serves a resume, unless the checkpoint fell behind it.
    if (this.#failures.size === 0) this.#closeRows(false);
  }

  async #lock(): Promise<void> {
    const { checkpoint, rows } = this.#options;
    const paths = checkpoint === undefined ? [] : [checkpoint];
    if (rows !== undefined) paths.push(rows, (await import('./rows.ts')).partialPathOf(rows));
    if (new Set(paths.map(followLinks)).size < paths.length) {
      throw new InputError(`${checkpoint ?? rows} is named for two purposes: the rows are written there too`);
    }
    for (const path of paths)
      this.#unlocks.push(await (await import('../../../host/files/file-lock.ts')).lockFile(path));
  }

  #release(): void {
    try {
      this.#closeRows();
    } finally {
      for (const unlock of this.#unlocks) unlock();
    }
  }

  async #attempt<T>(file: 'checkpoint' | 'rows', write: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await write();
    } catch (error) {
      if (!(error instanceof WriteError)) throw error;
      if (!this.#failures.has(file)) this.#options.onNotice?.(`warning: ${error.message}. The run goes on.`);
      this.#failures.set(file, error);
      if (file === 'rows') this.#closeRows();
      return undefined;
    }
  }

  #closeRows(keepPartial = this.savedTrials > 0): void {
    this.#rows?.close(keepPartial);
    this.#rows = undefined;
  }
}
