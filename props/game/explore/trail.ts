import { STOP } from '../../../sim/game/play.ts';
import type { Copy } from '../play/copies.ts';
import { DoesNotReplay, type Driver } from '../play/driver.ts';
import type { Sight } from '../play/sight.ts';
import { MOST_SEARCHED_STEPS } from '../play/tracks.ts';
import type { Work } from '../play/work.ts';

/** For each step: the pick that led to it, how many moves were legal there, and the hash of what was seen. */
const [PICK, OFFERED, SEEN, MARKS] = [0, 1, 2, 3];

/** The record of one play, by which it is played again and shown to be the same. Only the newest can be marked or followed. */
export class Trail {
  readonly trial: number;
  /** Holds the steps before this one's own. */
  readonly parent: Trail | undefined;
  /** How many places of an archive lie on it, how many trails branch from it, and its own play while that lasts. */
  holders = 1;
  keptSteps = 0;
  lastStep = -1;
  /** The steps for which its play held each move. */
  hold = 1;
  /** The nearest before its own steps. */
  copy: Copy | undefined;
  readonly #firstStep: number;
  /** All of the newest play's marks. The trails of one expedition share it. */
  readonly #scratch: Int32Array;
  #marks: Int32Array | undefined;

  static newScratch(): Int32Array {
    return new Int32Array(MARKS * (MOST_SEARCHED_STEPS + 1));
  }

  constructor(scratch: Int32Array, trial: number, parent?: Trail, firstStep = 0) {
    this.#scratch = scratch;
    this.trial = trial;
    this.parent = parent;
    this.#firstStep = firstStep;
  }

  mark(step: number, pick: number, offered: number, seen: number): void {
    this.#scratch[MARKS * step + PICK] = pick;
    this.#scratch[MARKS * step + OFFERED] = offered;
    this.#scratch[MARKS * step + SEEN] = seen;
    this.lastStep = step;
  }

  /** Makes it outlast the next play, and gives its size. */
  keep(): number {
    this.keptSteps = this.lastStep + 1 - this.#firstStep;
    this.#marks = this.#scratch.slice(MARKS * this.#firstStep, MARKS * (this.lastStep + 1));
    return this.keptSteps;
  }

  /** The trail of a play that goes on from `step`. */
  branch(step: number): Trail {
    const branch = new Trail(this.#scratch, this.trial, this, step + 1);
    this.holders++;
    branch.lastStep = step;
    for (let later = branch; later.parent; later = later.parent) {
      const first = later.parent.#firstStep;
      this.#scratch.set(later.parent.#marks!.subarray(0, MARKS * (later.#firstStep - first)), MARKS * first);
    }
    return branch;
  }

  /** Plays to its last step, looking from `firstLook` on, and refuses a game that does not do as it did. */
  *follow(driver: Driver, sight: Sight, firstLook: number, from?: Copy): Work {
    const [marks, lastStep] = [this.#scratch, this.lastStep];
    const { observe, bots } = driver.table.game;
    let difference: string | undefined;
    // A play whose start threw has no step to follow.
    if (lastStep < 0) return;
    yield* driver.begin(
      this.trial,
      ({ step, legal }) => {
        if (step >= firstLook) sight.read(driver.look());
        if (step >= firstLook && sight.exact !== marks[MARKS * step + SEEN])
          difference = `${step === 0 ? 'start()' : 'step()'} led to another ${observe ? 'observation' : 'state'}`;
        else if (legal.length !== marks[MARKS * step + OFFERED]) difference = 'moves() or isOver() gave other moves';
        return difference || step === lastStep ? STOP : marks[MARKS * (step + 1) + PICK]!;
      },
      from,
    );
    if (!difference) return;
    // Looking at every step shows where it first differs.
    if (firstLook > 0 && driver.table.tracks.copiedSteps === 0) return yield* this.follow(driver, sight, 0);
    const advice = [
      Object.keys(bots).length > 1 ? '. A bot must not change the state' : '',
      observe ? '' : '. If the difference is harmless, such as an id, add an observe() that leaves it out',
    ];
    throw new DoesNotReplay(difference, driver.play.step, advice.join(''));
  }
}
