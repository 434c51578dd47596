/** The longest play that a search makes, whatever the game's `maxSteps`. */
export const MOST_SEARCHED_STEPS = 100_000;
export const MOST_TRIALS = 2 ** 31 - 1;

const [PLAYS, TRIAL, STEPS, BOT, CALLED_OFF, COPIED, FIRST_PICK] = [0, 1, 2, 3, 4, 5, 6];

/** A play, with each move as its place among the legal ones. */
export interface Route {
  trial: number;
  picks: Int32Array;
}

/** The play under way, in memory that threads share, so that its moves outlive a thread that hangs in one of them. */
export class Tracks {
  readonly slots: Int32Array;

  constructor(slots: Int32Array = new Int32Array(new SharedArrayBuffer(4 * (FIRST_PICK + MOST_SEARCHED_STEPS)))) {
    this.slots = slots;
  }

  /** `picks` led to the copy that the play begins with. */
  begin(trial: number, picks?: Int32Array): void {
    this.slots[TRIAL] = trial;
    this.slots[STEPS] = this.slots[COPIED] = picks?.length ?? 0;
    if (picks) this.slots.set(picks, FIRST_PICK);
  }

  /** The step of the copy that the play began with, or 0. */
  get copiedSteps(): number {
    return this.slots[COPIED]!;
  }

  push(pick: number): void {
    this.slots[FIRST_PICK + this.slots[STEPS]!++] = pick;
  }

  route(): Route {
    return { trial: this.slots[TRIAL]!, picks: this.slots.slice(FIRST_PICK, FIRST_PICK + this.slots[STEPS]!) };
  }

  /** How many plays of the search have begun. */
  get plays(): number {
    return this.slots[PLAYS]!;
  }

  set plays(count: number) {
    this.slots[PLAYS] = count;
  }

  /** While a bot is choosing, its place among the game's bots. Else 0, the place of `random`. */
  get bot(): number {
    return this.slots[BOT]!;
  }

  set bot(place: number) {
    this.slots[BOT] = place;
  }

  /** Set by the main thread once it has no use for more plays. */
  get isCalledOff(): boolean {
    return Atomics.load(this.slots, CALLED_OFF) === 1;
  }

  callOff(): void {
    Atomics.store(this.slots, CALLED_OFF, 1);
  }
}
