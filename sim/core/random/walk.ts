// A trial's discrete draws form a tree, and a path through it is one way for the trial to go. The trial cannot be
// paused, so each path is played from its start, with the choices that lead to it.

/** The paths that begin with `choices`, or with any later option below `end` in place of the last of them. */
export interface Branch {
  choices: number[];
  /** How many options each choice had. */
  widths: number[];
  end: number;
}

export const WHOLE_TREE: Branch = { choices: [], widths: [], end: 0 };

const MOST_DRAWS = 1000;
export const WANDERS =
  'the same draws led the trial two ways. Look for state that one trial leaves to the next (a variable outside trial(), or a setup from prepare() that it changes), for the clock, or for chance that does not come from `random`';

export class Walk {
  /** Of the path so far. */
  probability = 1;
  /** Why the model cannot be walked. It is kept, as well as thrown, in case the model catches errors. */
  refusal: Error | undefined;
  /** When present, it is told of each draw. */
  tell: ((draw: string, value: unknown) => void) | undefined;
  readonly #choices: number[];
  readonly #widths: number[];
  readonly #floor: number;
  readonly #end: number;
  readonly #firstChoice: (width: number) => number;
  #depth = 0;

  constructor({ choices, widths, end }: Branch, firstChoice: (width: number) => number = () => 0) {
    this.#choices = [...choices];
    this.#widths = [...widths];
    this.#floor = choices.length - 1;
    this.#end = end;
    this.#firstChoice = firstChoice;
  }

  /** The branch that begins with the path just played. */
  get path(): Branch {
    return { choices: [...this.#choices], widths: [...this.#widths], end: 0 };
  }

  /** Those of the path just played. */
  get choices(): readonly number[] {
    return this.#choices;
  }

  /** Leaves the path just played, so that the next is chosen afresh. */
  forget(): void {
    this.#choices.length = this.#widths.length = 0;
  }

  beginPath(): void {
    this.#depth = 0;
    this.probability = 1;
  }

  /** One of `width` options, from 0. The caller accounts for its probability. */
  choose(width: number): number {
    if (width === 1) return 0;
    const depth = this.#depth++;
    if (depth === this.#choices.length) {
      if (depth === MOST_DRAWS) this.refuse('a path has over 1,000 draws, and may have no end. Bound the loop');
      this.#choices.push(this.#firstChoice(width));
      this.#widths.push(width);
    } else if (this.#widths[depth] !== width) {
      this.refuse(WANDERS);
    }
    return this.#choices[depth]!;
  }

  endPath(): void {
    if (this.refusal) throw this.refusal;
    if (this.#depth < this.#choices.length) this.refuse(WANDERS);
  }

  refuse(reason: string): never {
    this.refusal ??= new Error(reason);
    throw this.refusal;
  }

  /** Moves on to the next path of the branch, if it has one. */
  advance(): boolean {
    for (let level = this.#choices.length - 1; level >= 0 && level >= this.#floor; level--) {
      if (++this.#choices[level]! < this.#endAt(level)) return true;
      this.#choices.pop();
      this.#widths.pop();
    }
    return false;
  }

  /** After `advance`: all the paths still to play, in order, cut up so that several workers can take them. */
  rest(): Branch[] {
    const branches: Branch[] = [];
    const deepest = this.#choices.length - 1;
    for (let level = deepest; level >= 0 && level >= this.#floor; level--) {
      const [start, end] = [this.#choices[level]! + Number(level < deepest), this.#endAt(level)];
      const middle = level === Math.max(this.#floor, 0) ? Math.ceil((start + end) / 2) : end;
      const widths = this.#widths.slice(0, level + 1);
      const between = (from: number, to: number) =>
        from < to ? [{ choices: [...this.#choices.slice(0, level), from], widths, end: to }] : [];
      branches.push(...between(start, middle), ...between(middle, end));
    }
    return branches;
  }

  #endAt(level: number): number {
    return level === this.#floor ? this.#end : this.#widths[level]!;
  }
}
