// One step of a game along a chosen path of chances. The graph is built with it, and checked with it.
import { BranchingRandom } from '../../core/random/branching-random.ts';
import type { Random } from '../../core/random/random.ts';
import { Walk, WHOLE_TREE } from '../../core/random/walk.ts';
import type { Soon } from '../../core/soon.ts';
import type { Constants } from '../copy.ts';
import type { Game } from '../game.ts';
import { KeyWriter } from '../key.ts';
import { Play } from '../play.ts';
import { hashOf, stir } from './tables.ts';

export interface GraphPlan<Reading = unknown> {
  game: Game;
  params: unknown;
  setup: unknown;
  /** Gives a place in `play.legal`. Then each state has one move, and the bot's draws are among its chances. */
  bot?: ((play: Play, random: Random) => Soon<number>) | undefined;
  /** A state that is met at two steps counts as two. */
  countsSteps?: boolean | undefined;
  /** What the caller needs of a state, as plain data. Plays from the start are held to it. `end` is never `cutOff`. */
  read?(play: Play): Reading;
  /** Called once for each state, in their order. */
  visit?(state: number, reading: Reading, play: Play): void;
  /** Called before each step is played, with the work done so far. To give up, it returns why. */
  watch?(work: Readonly<Work>): string | undefined;
  /** `watchOuterVariables`, where there is Node. */
  watchOutside?(plan: GraphPlan): Outside;
  /** Makes `graphing` yield before each step. */
  pauses?: boolean;
}

/** What the game's functions can reach besides the state, as it was when the watch began. */
export interface Outside {
  constants: Constants;
  /** The name of a variable that has changed since, itself or within. */
  changed(): string | undefined;
  /** The name of one that has changed and changed back, as no cache does. It looks at a few, so it may be called at every step. */
  flickered(): string | undefined;
}

export interface Work {
  states: number;
  /** States whose moves have been played, and those whose moves are still to be. */
  expanded: number;
  waiting: number;
  /** Steps that were played, those of the check included. */
  steps: number;
  /** Of all the keys that were written: a measure of the cost of copying and keying. */
  keyBytes: number;
  /** The graph is whole, and plays from the start are being held to it. */
  isChecking: boolean;
}

/** Why there is no whole graph. */
export class Gap extends Error {}

/** A state is the same at whatever step it is met, so the graph minds `maxSteps` itself. */
export const endless = (game: Game): Game => ({ ...game, maxSteps: Infinity });

/** Until so much has been keyed, every state is inspected, and not just a sample. */
const INSPECTED_KEY_BYTES = 200_000;
const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);

export class Stepper<Reading = unknown> {
  readonly work: Work = { states: 0, expanded: 0, waiting: 0, steps: 0, keyBytes: 0, isChecking: false };
  /** Takes each choice that the walk has not made before. */
  choose: (width: number) => number = () => 0;
  readonly walk = new Walk(WHOLE_TREE, (width) => this.choose(width));
  readonly random = new BranchingRandom(this.walk);
  readonly play: Play;
  /** Of the state last keyed. */
  readonly key: KeyWriter;
  /** Of the state last looked at. */
  reading!: Reading;
  readonly #plan: GraphPlan<Reading>;
  readonly #plainKey = new KeyWriter({});

  constructor(plan: GraphPlan<Reading>, constants?: Constants, rules = endless(plan.game)) {
    this.#plan = plan;
    this.key = new KeyWriter(plan.game, constants);
    this.play = new Play(rules, plan.params, this.random, plan.setup);
  }

  begin(): void {
    const reason = this.#plan.watch?.(this.work);
    if (reason) throw new Gap(reason);
    this.work.steps++;
    this.walk.beginPath();
  }

  /** Starts a play. The last one must have been closed. */
  start(): void {
    this.#now(this.play.from(undefined, 0).start());
    this.#end();
  }

  /** Makes that move, or the bot's. */
  make(move: unknown): void {
    const { play } = this;
    const { bot } = this.#plan;
    this.#now(play.make(bot ? play.legal[this.#now(bot(play, this.random))] : move));
    this.#end();
  }

  #end(): void {
    this.walk.endPath();
    this.key.write(this.play.state, this.#plan.countsSteps ? this.play.step : undefined);
    this.work.keyBytes += this.key.length;
    if (this.work.keyBytes < INSPECTED_KEY_BYTES) this.key.inspect();
  }

  arrive(): void {
    const draws = this.walk.choices.length;
    this.#now(this.play.arrive());
    if (this.walk.choices.length > draws) throw new Gap('the game makes random draws outside start() and step()');
  }

  /** Arrives and reads. Gives a hash of all that the game said, which equal states must agree on. */
  look(): number {
    const { play } = this;
    // What an earlier state broke is no part of this one.
    play.broken = undefined as Play['broken'];
    this.arrive();
    this.reading = this.#plan.read?.(play) as Reading;
    if (this.walk.refusal) throw this.walk.refusal;
    for (const move of play.legal) if (typeof move !== 'string') play.checkPlain(move);
    this.#plainKey.write({
      end: play.end,
      legal: play.legal,
      broken: play.broken && [...play.broken.keys()],
      reading: this.reading,
    });
    return hashOf(this.#plainKey);
  }

  /** A hash of the path just played, its probability and where it led. */
  mark(target: number): number {
    const { choices, probability } = this.walk;
    float[0] = probability;
    let hash = stir(stir(target, floatWords[0]!), floatWords[1]!);
    for (let index = 0; index < choices.length; index++) hash = stir(hash, choices[index]!);
    return hash;
  }

  close(): void {
    this.#now(this.play.close());
  }

  #now<Value>(value: Soon<Value>): Value {
    if (!(value instanceof Promise)) return value as Value;
    // The play is given up, but what it starts must still be ended.
    const close = () => this.play.close();
    value.then(close, close).catch(() => {});
    throw new Gap('the game or its bot is async');
  }
}
