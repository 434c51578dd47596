import { RunError } from '../../core/input/errors.ts';
import { memberSchema, readMessage } from './messages.ts';

const SILENT_SECONDS = 5;
const WAIT_NOTICE_SECONDS = 1.5;
const ONLY_REFUSALS_SECONDS = 5;

/** What the coordinator knows of its workers. Times are in seconds, on the coordinator's clock. */
export class Roster {
  threads = 0;
  readonly #beats = new Map<string, { beat: number; seconds: number }>();
  readonly #refusals = new Map<string, number>();
  readonly #notice: (message: string) => void;
  #emptySince: number | undefined;
  #everServed = false;
  #waiting = false;

  constructor(notice: (message: string) => void) {
    this.#notice = notice;
  }

  /** Takes in the members hash. Throws when the only workers there are have refused the run. */
  update(members: Record<string, string>, seconds: number): void {
    this.threads = 0;
    for (const [id, text] of Object.entries(members)) {
      const member = readMessage(memberSchema, text);
      if (!member) continue;
      if (this.#beats.get(id)?.beat !== member.beat) this.#beats.set(id, { beat: member.beat, seconds });
      if (seconds - this.#beats.get(id)!.seconds < SILENT_SECONDS) this.threads += member.threads;
      if (member.refusal === undefined || this.#refusals.has(member.refusal)) continue;
      this.#refusals.set(member.refusal, seconds);
      this.#notice(`A worker cannot serve this run: ${member.refusal}.`);
    }
    this.#everServed ||= this.threads > 0;
    this.#emptySince = this.threads > 0 ? undefined : (this.#emptySince ?? seconds);

    const [refusal] = this.#refusals;
    if (refusal && !this.#everServed && seconds - refusal[1] > ONLY_REFUSALS_SECONDS) {
      throw new RunError(`no worker can serve this run: ${refusal[0]}`);
    }
    const waiting = this.#emptySince !== undefined && seconds - this.#emptySince > WAIT_NOTICE_SECONDS;
    if (waiting && !this.#waiting)
      this.#notice('The run is waiting for workers. Start some with: shufflekit worker --redis URL');
    if (!waiting && this.#waiting) this.#notice('A worker has joined.');
    this.#waiting = waiting;
  }
}
