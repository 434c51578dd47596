// A tilted play goes where the model's author may never have thought of. If it throws or does not end, it is dropped.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, createContext, Script } from 'node:vm';
import type { FlatOutcome } from '../../../core/model/model.ts';
import { divertMathRandom, interceptMathRandom, seedMathRandom } from '../../../core/random/math-random.ts';
import type { Random } from '../../../core/random/random.ts';
import { isPromise } from '../../../core/soon.ts';
import { within } from '../../../core/stats/estimate/sample.ts';
import { flatOutcome } from '../../../core/stats/record/flat-outcome.ts';
import { checkOutcome, IDLE_TIMELINE, type Point } from '../execute/point.ts';

export interface Attempt {
  point: Point;
  random: Random;
  /** After one play of a group has hung, its others are not made. */
  group: string;
}

const PATIENCE = { leastMs: 500, trials: 200, mostMs: 2 ** 30 };
/** A script's timeout is the one thing that ends a loop from its own thread. */
const CALL = new Script('work()');
let context: Context | undefined;

export class Sandbox {
  #patienceMs = PATIENCE.mostMs;
  readonly #hung = new Set<string>();

  /** Waits for ordinary plays however long they take, and learns from them how long another may. */
  async timing<Result>(plays: number, work: () => Promise<Result>): Promise<Result> {
    this.#patienceMs = PATIENCE.mostMs;
    const startMs = performance.now();
    const result = await work();
    const patienceMs = (PATIENCE.trials * (performance.now() - startMs)) / plays;
    this.#patienceMs = Math.ceil(within([PATIENCE.leastMs, PATIENCE.mostMs], patienceMs));
    return result;
  }

  /** Undefined for each play that is dropped. */
  async playAll(attempts: Attempt[]): Promise<(FlatOutcome | undefined)[]> {
    const outcomes: (FlatOutcome | undefined)[] = [];
    context ??= createContext({});
    interceptMathRandom();
    while (outcomes.length < attempts.length) {
      const timer = new AbortController();
      try {
        context.work = () => this.#playSome(attempts, outcomes);
        const pending = CALL.runInContext(context, { timeout: this.#patienceMs });
        if (!pending) continue;
        const late = sleep(this.#patienceMs, undefined, timer).then(() => Promise.reject(new Error('it hung')));
        outcomes.push(await Promise.race([pending, late]));
      } catch {
        if (outcomes.length < attempts.length) this.#hung.add(attempts[outcomes.push(undefined) - 1]!.group);
      } finally {
        timer.abort();
        seedMathRandom(undefined);
        divertMathRandom(undefined);
      }
    }
    return outcomes;
  }

  /** Goes on for a small part of the patience, or until a play must be waited for. */
  #playSome(attempts: Attempt[], outcomes: (FlatOutcome | undefined)[]): Promise<FlatOutcome | undefined> | undefined {
    // A copy, since a model may fill the same object every time.
    const read = (outcome: unknown) => ({ ...flatOutcome(checkOutcome(outcome)) });
    const endMs = performance.now() + this.#patienceMs / 10;
    do {
      const { point, random, group } = attempts[outcomes.length]!;
      const isSpared = this.#hung.has(group);
      try {
        seedMathRandom(random);
        const outcome = isSpared ? undefined : point.model.trial!(point.params, random, point.setup, IDLE_TIMELINE);
        if (isPromise(outcome))
          return Promise.resolve(outcome)
            .then(read)
            .catch(() => undefined);
        outcomes.push(outcome && read(outcome));
      } catch {
        outcomes.push(undefined);
      }
    } while (outcomes.length < attempts.length && performance.now() < endMs);
    return undefined;
  }
}
