// Every reachable state of a game, under every move and every chance, breadth first.
import { RunError } from '../../core/input/errors.ts';
import { interceptMathRandom, seedMathRandom } from '../../core/random/math-random.ts';
import { formatFixed } from '../../core/text/numbers.ts';
import { type Copier, copierOf } from '../copy.ts';
import { MOST_STATES } from '../game.ts';
import type { KeyWriter } from '../key.ts';
import { GameThrew } from '../play.ts';
import { type Chart, checkGraph, keptOutside, type Stride } from './check.ts';
import { endless, Gap, type GraphPlan, type Outside, Stepper } from './stepper.ts';
import { Column, KeyTable } from './tables.ts';

export const MOST_GRAPH_BYTES = 2 ** 30;
/** The ways in which the chance of one step can fall. */
export const MOST_STEP_PATHS = 1_000_000;
const MOST_SCANNED_EDGES = 12;
/** A state that waits for its turn is an object. This guesses its size from that of its key. */
const WAITING_BYTES = { each: 200, perKeyByte: 16 };

/** A state is `CUT_OFF` if it has moves, and no play reaches it in fewer than `maxSteps`. */
export const [PLAYING, OVER, NO_MOVES, CUT_OFF] = [0, 1, 2, 3];
/** The move that no state has. Its edges lead to the first states. */
export const START = 0;

/**
 * The moves of state s are `firstMove[s]` up to `firstMove[s + 1]`, in the order of `moves()`. The edges of move m are
 * `firstEdge[m]` up to `firstEdge[m + 1]`, one for each state that it can lead to.
 */
export interface StateGraph {
  states: number;
  ends: Uint8Array;
  /** The fewest steps to each state. They never fall. */
  depths: Int32Array;
  firstMove: Int32Array;
  firstEdge: Int32Array;
  targets: Int32Array;
  probabilities: Float64Array;
  /** Under a `bot`, how many paths of chances each edge stands for. */
  ways: Int32Array;
  /** Why the graph is not whole, or not to be trusted. Then only `routeTo` is of use, and a play must confirm it. */
  gap?: string;
  /** The gap is that the game threw, at the end of this route. */
  thrown?: { error: GameThrew; route: Stride[] };
  /** The route to the step at which a gap stopped the building. */
  stoppedAt?: Stride[];
  /** The number of a state, or -1. It may be kept without the rest of the graph. */
  indexOf(state: unknown, step?: number): number;
  /** A shortest way to a state. The first stride is the start. */
  routeTo(state: number): Stride[];
  /** Those of the first path of chances along an edge. */
  choicesOf(edge: number): number[];
}

/** Builds the graph, and checks it against plays from the start. It may be called inside a trial. */
export function buildGraph<Reading>(plan: GraphPlan<Reading>): StateGraph {
  return graphing({ ...plan, pauses: false }).next().value!;
}

export function graphing<Reading>(plan: GraphPlan<Reading>): Generator<undefined, StateGraph> {
  return new Builder(plan).build();
}

interface Waiting {
  state: unknown;
  legal: readonly unknown[];
  bytes: number;
}

class Builder<Reading> {
  readonly #plan: GraphPlan<Reading>;
  readonly #stepper: Stepper<Reading>;
  readonly #copy: Copier;
  readonly #watchOutside: () => Outside | undefined;
  readonly #outside: Outside | undefined;
  readonly #keys = new KeyTable();
  readonly #columns = {
    // For each state.
    ends: new Column(Uint8Array),
    depths: new Column(Int32Array),
    looks: new Column(Int32Array),
    firstMove: new Column(Int32Array),
    /** The latest edge that leads to it. */
    latestEdge: new Column(Int32Array),
    /** How it was first reached: from which state, by which of its moves, and along which edge. */
    parents: new Column(Int32Array),
    picks: new Column(Int32Array),
    firstWay: new Column(Int32Array),
    // For each move.
    firstEdge: new Column(Int32Array),
    firstMark: new Column(Int32Array),
    // For each edge.
    targets: new Column(Int32Array),
    probabilities: new Column(Float64Array),
    ways: new Column(Int32Array),
    choicesEnd: new Column(Int32Array),
    choices: new Column(Int32Array),
    // For each path.
    marks: new Column(Int32Array),
  };
  readonly #waiting: (Waiting | undefined)[] = [];
  #waitingBytes = 0;
  #lastLegal: readonly unknown[] = [];
  readonly #indexOf: StateGraph['indexOf'];
  /** What rounding has taken from each edge of the move under way. */
  readonly #lost: number[] = [];
  /** The state and the move that are being played, or -1 for the start. */
  #from = -1;
  #pick = 0;

  constructor(plan: GraphPlan<Reading>) {
    this.#plan = plan;
    const game = endless(plan.game);
    this.#watchOutside = () => plan.watchOutside?.({ ...plan, game });
    // A game's own copy and key are taken at their word.
    this.#outside = plan.game.copy || plan.game.key ? undefined : this.#watchOutside();
    this.#stepper = new Stepper(plan, this.#outside?.constants, game);
    this.#copy = copierOf(plan.game, this.#outside?.constants);
    this.#indexOf = indexerOf(this.#stepper.key, this.#keys, plan.countsSteps);
  }

  *build(): Generator<undefined, StateGraph> {
    let trouble: Pick<StateGraph, 'gap' | 'thrown' | 'stoppedAt'> | undefined;
    const { work, walk, random } = this.#stepper;
    interceptMathRandom();
    const outer = seedMathRandom(random);
    try {
      yield* this.#explore();
      work.isChecking = true;
      // By now a cache is full and a lazy table is made, so a new watch forgives them. But what states share must
      // never have changed.
      const outside = this.#stepper.key.hasMetConstant ? this.#outside : this.#watchOutside();
      yield* checkGraph(this.#plan, this.#stepper, this.#chart(), outside);
    } catch (error) {
      const { refusal } = walk;
      if (!(refusal || error instanceof Gap || error instanceof RunError)) throw error;
      trouble = { gap: (refusal ?? (error as Error)).message };
      if (!refusal && !work.isChecking && error instanceof GameThrew)
        trouble.thrown = { error, route: this.#routeSoFar() };
      if (!work.isChecking) trouble.stoppedAt = this.#routeSoFar();
      this.#closeAll();
    } finally {
      seedMathRandom(outer);
    }
    const { ends, depths, firstMove, firstEdge, targets, probabilities, ways } = this.#columns;
    return {
      ...{ states: ends.length, ends: ends.used, depths: depths.used, firstMove: firstMove.used },
      ...{ firstEdge: firstEdge.used, targets: targets.used, probabilities: probabilities.used, ways: ways.used },
      ...trouble,
      indexOf: this.#indexOf,
      routeTo: (state) => this.#routeTo(state),
      choicesOf: (edge) => this.#choicesOf(edge),
    };
  }

  *#explore(): Generator<undefined> {
    const { game, bot } = this.#plan;
    const { firstMove, firstEdge, firstMark, targets, marks } = this.#columns;
    if (game.close && !game.copy) {
      throw new Gap(
        'the game has close(), so a state holds more than its fields. Give it a copy(state) and a key(state)',
      );
    }
    yield* this.#playPaths(undefined);
    for (this.#from = 0; this.#from < this.#keys.count; this.#from++) {
      firstMove.push(firstEdge.length);
      const waiting = this.#waiting[this.#from];
      if (!waiting) continue;
      const step = this.#columns.depths.values[this.#from];
      const before = game.copy && this.#indexOf(waiting.state, step);
      for (this.#pick = 0; this.#pick < (bot ? 1 : waiting.legal.length); this.#pick++) yield* this.#playPaths(waiting);
      if (game.copy && this.#indexOf(waiting.state, step) !== before) {
        throw new Gap('a move on what copy() gave changed the original too');
      }
      this.#waiting[this.#from] = undefined;
      this.#waitingBytes -= waiting.bytes;
      this.#stepper.work.waiting--;
      this.#stepper.work.expanded++;
      if (game.close) this.#close(waiting);
    }
    firstMove.push(firstEdge.length);
    firstEdge.push(targets.length);
    firstMark.push(marks.length);
  }

  /** Plays the start, or the move `#pick`, in every way that its chance can fall. */
  *#playPaths(from: Waiting | undefined): Generator<undefined> {
    const stepper = this.#stepper;
    const { walk, play } = stepper;
    const { firstEdge, firstMark, targets, probabilities, choices, choicesEnd, marks, latestEdge, depths } =
      this.#columns;
    const first = targets.length;
    const mostMarks = marks.length + MOST_STEP_PATHS;
    const move = from?.legal[this.#pick];
    // A move that is an object may be a part of the state, and must then be that of the copy.
    const needsOwnMoves = this.#plan.bot !== undefined || typeof move === 'object';
    firstEdge.push(first);
    firstMark.push(marks.length);
    do {
      if (marks.length === mostMarks) throw new Gap(TOO_MANY_PATHS);
      if (stepper.work.steps % 256 === 0) this.#checkMemory();
      if (this.#plan.pauses) yield;
      stepper.begin();
      if (from) {
        play.from(this.#copy(from.state), depths.values[this.#from]!);
        if (needsOwnMoves) stepper.arrive();
        stepper.make(needsOwnMoves ? play.legal[this.#pick] : move);
      } else stepper.start();
      // What one path in a million sets, and the next clears, no sample of plays would see.
      const variable = this.#outside?.flickered();
      if (variable) throw keptOutside(variable);
      const target = this.#takeIn();
      marks.push(stepper.mark(target));
      // Scanning a few edges is cheaper than waiting for `latestEdge` to come from memory.
      let edge = targets.length - 1;
      if (edge - first > MOST_SCANNED_EDGES) edge = latestEdge.values[target]!;
      else while (edge >= first && targets.values[edge] !== target) edge--;
      if (edge >= first) this.#widen(edge, first, walk.probability);
      else {
        latestEdge.values[target] = targets.length;
        this.#lost[targets.length - first] = 0;
        if (this.#plan.bot) this.#columns.ways.push(1);
        targets.push(target);
        probabilities.push(walk.probability);
        for (let draw = 0; draw < walk.choices.length; draw++) choices.push(walk.choices[draw]!);
        choicesEnd.push(choices.length);
      }
    } while (walk.advance());
  }

  /** Adds a path to an edge, which may have a million, by Kahan's sum. */
  #widen(edge: number, first: number, probability: number): void {
    const { probabilities, ways } = this.#columns;
    const [had, added] = [probabilities.values[edge]!, probability + this.#lost[edge - first]!];
    probabilities.values[edge] = had + added;
    this.#lost[edge - first] = added - (had + added - had);
    if (this.#plan.bot) ways.values[edge]!++;
  }

  /** Numbers the state that the play is in. */
  #takeIn(): number {
    const stepper = this.#stepper;
    const state = this.#keys.find(stepper.key, true);
    if (state === stepper.work.states) this.#add(state);
    else {
      if (this.#plan.game.key && stepper.look() !== this.#columns.looks.values[state]) throw new Gap(WRONG_KEY);
      stepper.close();
    }
    return state;
  }

  #add(state: number): void {
    if (state === MOST_STATES) throw new Gap(`the game has over ${formatFixed(MOST_STATES)} states`);
    const stepper = this.#stepper;
    const { play, key } = stepper;
    const columns = this.#columns;
    columns.looks.push(stepper.look());
    const isCutOff = play.step >= this.#plan.game.maxSteps;
    const end = play.end === 'over' ? OVER : play.end ? NO_MOVES : isCutOff ? CUT_OFF : PLAYING;
    columns.ends.push(end);
    columns.depths.push(play.step);
    columns.latestEdge.push(-1);
    columns.parents.push(this.#from);
    columns.picks.push(this.#pick);
    columns.firstWay.push(columns.targets.length);
    stepper.work.states++;
    this.#plan.visit?.(state, stepper.reading, play);
    if (end !== PLAYING) {
      this.#waiting.push(undefined);
      stepper.close();
      return;
    }
    const bytes = WAITING_BYTES.each + WAITING_BYTES.perKeyByte * key.length + 8 * play.legal.length;
    // The game may fill the same list again for the next state. States in a row mostly have the same moves.
    if (!isSameList(play.legal, this.#lastLegal)) this.#lastLegal = play.legal.slice();
    this.#waiting.push({ state: play.state, legal: this.#lastLegal, bytes });
    this.#waitingBytes += bytes;
    stepper.work.waiting++;
    play.from(undefined, 0);
  }

  #checkMemory(): void {
    const stored = Object.values(this.#columns).reduce((sum, { bytes }) => sum + bytes, this.#keys.bytes);
    // A column that grows is there twice for a moment.
    if (1.5 * stored + this.#waitingBytes < MOST_GRAPH_BYTES) return;
    throw new Gap(`its graph takes over 1 GB, at ${formatFixed(this.#keys.count)} states`);
  }

  #close({ state }: Waiting): void {
    this.#stepper.play.from(state, 0);
    this.#stepper.close();
  }

  #closeAll(): void {
    const open = this.#waiting.splice(0);
    try {
      this.#stepper.close();
      for (const waiting of this.#plan.game.close ? open : []) if (waiting) this.#close(waiting);
    } catch {
      // The graph already has its gap, and an ordinary play reports a `close` that throws.
    }
  }

  #routeTo(state: number): Stride[] {
    const { parents, picks, firstWay } = this.#columns;
    const route: Stride[] = [];
    for (let at = state; at >= 0; at = parents.values[at]!) {
      route.push({ pick: picks.values[at]!, choices: this.#choicesOf(firstWay.values[at]!) });
    }
    return route.reverse();
  }

  #choicesOf(edge: number): number[] {
    const { choices, choicesEnd } = this.#columns;
    const made = [];
    for (let at = choicesEnd.values[edge - 1] ?? 0; at < choicesEnd.values[edge]!; at++) made.push(choices.values[at]!);
    return made;
  }

  #routeSoFar(): Stride[] {
    return [...this.#routeTo(this.#from), { pick: this.#pick, choices: [...this.#stepper.walk.choices] }];
  }

  #chart(): Chart {
    const { looks, firstMove, firstMark, marks } = this.#columns;
    const columns = { looks: looks.used, firstMove: firstMove.used, firstMark: firstMark.used, marks: marks.used };
    return { ...columns, keys: this.#keys, routeTo: (state) => this.#routeTo(state) };
  }
}

const isSameList = (list: readonly unknown[], other: readonly unknown[]): boolean =>
  list.length === other.length && list.every((item, index) => Object.is(item, other[index]));

function indexerOf(key: KeyWriter, keys: KeyTable, countsSteps?: boolean): StateGraph['indexOf'] {
  return (state, step) => {
    key.write(state, countsSteps ? step : undefined);
    return keys.find(key, false);
  };
}

const TOO_MANY_PATHS = `the random draws of one step can come out in over ${formatFixed(MOST_STEP_PATHS)} ways. Make one draw to a step, or deal with random.sample in place of shuffle`;
const WRONG_KEY = 'key() gives one key to two states that differ, in their moves or in what the game says of them';
