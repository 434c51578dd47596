// Monte Carlo tree search, by upper confidence bounds. Each seat in the tree plays for its own payoff.
//
// Where nothing is hidden, the tree forks on the state that each step of chance leads to, so a plan may depend on a roll.
// Otherwise each playout has a deal of its own, and all share one tree of moves, in which a move is judged against the
// number of times that it was on offer (information set MCTS: Cowling, Powley and Whitehouse, 2012).
import { CountedStream } from '../core/random/counted-stream.ts';
import { naturalLog } from '../core/random/log-exp.ts';
import { type Random, Stream } from '../core/random/random.ts';
import { streamKey } from '../core/random/stream-key.ts';
import { after, repeat, type Soon } from '../core/soon.ts';
import { OpaqueState } from './copy.ts';
import { keyerOf } from './key.ts';
import { untrueCopy, View } from './look-ahead.ts';
import { indexOfMove } from './moves.ts';
import { type Chooser, type Play, STOP, type Wait } from './play.ts';

/** A share of the range of the payoffs seen so far, so that their scale does not matter. */
const EXPLORATION = 0.85;

/** A choice that is reached this often is worth the two keys that show whether its moves can be remembered. */
const OFTEN = 24;

/** Past this the tree stops growing, and the playouts go on. */
const MOST_TREE_BYTES = 200e6;
const CHOICE_BYTES = 400;

type Keyer = ReturnType<typeof keyerOf>;

const rootLogs = [0];
function rootLog(count: number): number {
  while (rootLogs.length <= count) rootLogs.push(Math.sqrt(naturalLog(rootLogs.length)));
  return rootLogs[count]!;
}

/** A move, with what the playouts through it paid the seat that made it. */
class Edge {
  readonly from: Choice;
  offers = 1;
  visits = 0;
  mean = 0;
  /** A first move that ends the game for certain has no more to teach, so the playouts go to the others. */
  isSettled = false;
  /** The choice that follows. After a step of chance there is one for each state, or for each seat that may be next. */
  next: Choice | undefined;
  forks: Map<unknown, Choice> | undefined;

  constructor(from: Choice) {
    this.from = from;
  }
}

class Choice {
  readonly after: Edge | undefined;
  readonly step: number;
  readonly seat: number;
  /** Where the state is certain, so are the moves, and they are known by their places. */
  readonly edges: (Edge | undefined)[];
  places: Map<string, number> | undefined;
  visits = 0;
  /** The moves are looked at from this random place on, so that ties favour none. */
  first = 0;
  /** Its moves, if `step` can be given them with no call to `moves`. */
  moves: readonly unknown[] | undefined;
  /** The best that the seat can have for certain, by a move that ends the game. */
  sure: readonly number[] | undefined;

  constructor(play: Play, after?: Edge) {
    this.after = after;
    this.step = play.step;
    this.seat = play.seat();
    this.edges = new Array(play.legal.length);
  }

  placeOf(move: unknown): number {
    const name = JSON.stringify(move);
    this.places ??= new Map();
    return this.places.get(name) ?? this.places.set(name, this.places.size).size - 1;
  }
}

/** A move that is an object may be part of the state that offered it, and so is no move of a copy. */
const ifBare = (moves: readonly unknown[]) => (moves.some((move) => typeof move === 'object') ? undefined : [...moves]);

/** The search for one move. */
class Search {
  readonly #real: Play;
  readonly #bot: string;
  readonly #view: View;
  /** Its `draws` show whether a step left anything to chance. */
  readonly #luck: CountedStream;
  readonly #random: Stream;
  #keyOf: Keyer | undefined;
  readonly #root: Choice;
  /** The moves at the root in the order that they were first tried, which is random and owes nothing to the real deal. */
  readonly #tried: { edge: Edge; move: unknown }[] = [];
  readonly #least: number[];
  readonly #most: number[];
  #roomBytes = MOST_TREE_BYTES;
  // Of the playout under way.
  #last: Edge | undefined;
  #isInTree = false;
  #isCertain = false;

  constructor(real: Play, bot: string, random: Random, keyOf: Keyer) {
    const key = [random.uint32(), random.uint32(), random.uint32(), random.uint32()] as const;
    this.#real = real;
    this.#bot = bot;
    this.#luck = new CountedStream(key, 0);
    this.#random = new Stream(streamKey('choices', key), 0);
    this.#view = new View(real, bot, this.#luck);
    this.#root = new Choice(real);
    if (real.game.hidden === 'nothing' && !real.game.copy && !real.game.key) this.#root.moves = ifBare(real.legal);
    this.#keyOf = keyOf;
    this.#least = new Array(real.players).fill(Infinity);
    this.#most = new Array(real.players).fill(-Infinity);
  }

  /** The same random playout is made before and after, and differs if the others changed anything outside their copies. */
  decide(playouts: number): Soon<number> {
    let made = 0;
    const visit = () => this.#view.visit(this.#luck, this.#playOut);
    const search = () => repeat(() => made++ < playouts, visit);
    const work = () =>
      after(this.#probe(), (before) => after(after(search(), this.#probe), (later) => this.#best(before === later)));
    return this.#view.apart(this.#luck, work);
  }

  readonly #probe = (): Soon<string> => {
    const { play } = this.#view;
    this.#luck.restart(0);
    this.#random.restart(0);
    this.#isInTree = false;
    return this.#view.visit(this.#luck, () => after(play.run(this.#choose), () => `${play.step} ${play.payoffs()}`));
  };

  #best(isUndisturbed: boolean): number {
    const { game, legal, step } = this.#real;
    const ranked = this.#tried.sort((a, b) => b.edge.visits - a.edge.visits || b.edge.mean - a.edge.mean);
    const favourite = ranked.find(({ edge }) => !edge.isSettled);
    const { move } = ranked
      .filter((tried) => tried.edge.isSettled || tried === favourite)
      .sort((a, b) => b.edge.mean - a.edge.mean || Number(b.edge.isSettled) - Number(a.edge.isSettled))[0]!;
    const pick = indexOfMove(legal, move);
    if (isUndisturbed && pick >= 0) return pick;
    throw untrueCopy(game, this.#bot, `playing on them changed the game itself at step ${step}`);
  }

  readonly #playOut = (): Soon<void> => {
    this.#last = undefined;
    this.#isInTree = true;
    this.#isCertain = this.#real.game.hidden === 'nothing';
    const { play } = this.#view;
    const wait = this.#hurry(play) ?? play.run(this.#choose);
    return wait === undefined ? this.#learn() : wait.then(() => play.run(this.#choose)).then(this.#learn);
  };

  /** Goes down the well-trodden part of the tree by `step` alone, which spares most calls of `moves` and `isOver`. */
  #hurry(play: Play): Wait {
    for (let choice: Choice | undefined = this.#root; choice?.moves !== undefined; ) {
      const wait = play.make(choice.moves[this.#descend(choice, choice.moves)]);
      if (wait !== undefined) return wait;
      const { next, visits } = this.#last!;
      if (next !== undefined && visits === OFTEN) {
        const before = this.#keyOf!(play.state);
        const wait = play.arrive();
        if (wait !== undefined) return wait;
        if (this.#keyOf!(play.state) === before) next.moves = ifBare(play.legal);
      }
      choice = next;
    }
  }

  readonly #choose: Chooser = (play) => {
    if (play.end !== undefined) return STOP;
    if (!this.#isInTree) return this.#random.int(0, play.legal.length - 1);
    return this.#descend(this.#last ? this.#choiceAfter(this.#last, play) : this.#root, play.legal);
  };

  /** Takes a move that is new, and leaves the tree, or else the one whose bound is highest. */
  #descend(choice: Choice, legal: readonly unknown[]): number {
    const { seat, edges } = choice;
    const isCertain = this.#isCertain;
    const reach = EXPLORATION * (this.#most[seat]! - this.#least[seat]! || 1);
    const reachOfAll = isCertain ? reach * rootLog(++choice.visits) : 0;
    let pick = 0;
    let highest = -Infinity;
    let chosen: Edge | undefined;
    if (!isCertain || choice.visits <= legal.length) choice.first = this.#random.int(0, legal.length - 1);
    for (let left = legal.length, index = choice.first; left > 0; left--, index++) {
      if (index === legal.length) index = 0;
      const place = isCertain ? index : choice.placeOf(legal[index]);
      const edge = edges[place];
      if (edge === undefined) {
        pick = index;
        chosen = edges[place] = new Edge(choice);
        this.#isInTree = false;
        if (choice === this.#root)
          this.#tried.push({ edge: chosen, move: isCertain ? this.#real.legal[pick] : this.#view.play.moveAt(pick) });
        break;
      }
      const bound = edge.mean + (isCertain ? reachOfAll : reach * rootLog(++edge.offers)) / Math.sqrt(edge.visits);
      if (chosen !== undefined && (bound <= highest || edge.isSettled)) continue;
      pick = index;
      highest = edge.isSettled ? -Infinity : bound;
      chosen = edge;
    }
    this.#last = chosen;
    this.#luck.draws = 0;
    return pick;
  }

  #choiceAfter(edge: Edge, play: Play): Choice {
    if (this.#isCertain && this.#luck.draws === 0) {
      if (edge.next === undefined && this.#hasRoom(play, '')) edge.next = new Choice(play, edge);
      return edge.next ?? new Choice(play, edge);
    }
    const key = this.#isCertain ? this.#keyOrNone(play.state) : undefined;
    this.#isCertain = key !== undefined;
    const fork = key ?? play.seat();
    edge.forks ??= new Map();
    if (!edge.forks.has(fork) && this.#hasRoom(play, key ?? '')) edge.forks.set(fork, new Choice(play, edge));
    return edge.forks.get(fork) ?? new Choice(play, edge);
  }

  #hasRoom({ legal }: Play, key: string): boolean {
    this.#roomBytes -= CHOICE_BYTES + 8 * legal.length + key.length;
    return this.#roomBytes > 0;
  }

  /** A game with a `copy` and no `key` can still be searched by its moves. */
  #keyOrNone(state: unknown): string | undefined {
    try {
      return this.#keyOf?.(state);
    } catch (error) {
      if (!(error instanceof OpaqueState) || this.#real.game.key) throw error;
      this.#keyOf = undefined;
    }
  }

  readonly #learn = (): void => {
    const { play } = this.#view;
    const last = this.#last;
    if (last === undefined) throw untrueCopy(this.#real.game, this.#bot, `one was over at step ${play.step}`);
    let payoffs = play.payoffs();
    for (let seat = 0; seat < payoffs.length; seat++) {
      if (payoffs[seat]! < this.#least[seat]!) this.#least[seat] = payoffs[seat]!;
      if (payoffs[seat]! > this.#most[seat]!) this.#most[seat] = payoffs[seat]!;
    }
    if (this.#isCertain && this.#luck.draws === 0 && play.step === last.from.step + 1) this.#noteSure(last, payoffs);
    for (let edge: Edge | undefined = last; edge !== undefined; edge = edge.from.after) {
      const { seat, sure } = edge.from;
      edge.mean += (payoffs[seat]! - edge.mean) / ++edge.visits;
      // A seat that can end the game on better terms would not have made this move, so those before it must not count on it.
      if (sure !== undefined && sure[seat]! >= edge.mean) payoffs = sure;
    }
  };

  #noteSure(edge: Edge, payoffs: readonly number[]): void {
    const choice = edge.from;
    const { seat, sure, after: before } = choice;
    edge.isSettled = choice === this.#root;
    if (sure !== undefined && sure[seat]! >= payoffs[seat]!) return;
    choice.sure = [...payoffs];
    // Where no playout has paid more, the earlier ones through here only overlooked this move.
    if (before?.next === choice && payoffs[seat] === this.#most[seat]) before.mean = payoffs[before.from.seat]!;
  }
}

/** A bot that takes the move that it tried most. All its luck comes from its own `random`, and none from the game's. */
export function searchBot(name: string, playouts: number): (play: Play, random: Random) => Soon<number> {
  let keyOf: Keyer | undefined;
  return (play, random) => {
    keyOf ??= keyerOf(play.game);
    return play.legal.length === 1 ? 0 : new Search(play, name, random, keyOf).decide(playouts);
  };
}
