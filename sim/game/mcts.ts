// Monte Carlo tree search, by upper confidence bounds. Each seat in the tree plays for its own payoff.
//
// Where nothing is hidden, the tree forks on the state that each step of chance leads to, so a plan may depend on a roll.
// Otherwise each playout has a deal of its own, and all share one tree of moves, in which a move is judged against the
// number of times that it was on offer (information set MCTS: Cowling, Powley and Whitehouse, 2012).
import { naturalLog } from '../core/random/log-exp.ts';
import { type Random, Stream } from '../core/random/random.ts';
import { streamKey } from '../core/random/stream-key.ts';
import { after, repeat, type Soon } from '../core/soon.ts';
import { OpaqueState } from './copy.ts';
import { keyerOf } from './key.ts';
import { untrueCopy, View } from './look-ahead.ts';
import { indexOfMove } from './moves.ts';
import { type Chooser, type Play, STOP } from './play.ts';

/** A share of the range of the payoffs seen so far, so that their scale does not matter. */
const EXPLORATION = 0.8;

const rootLogs = [0];
function rootLog(count: number): number {
  while (rootLogs.length <= count) rootLogs.push(Math.sqrt(naturalLog(rootLogs.length)));
  return rootLogs[count]!;
}

/** A move by `seat`, or an outcome of chance. */
class Node {
  seat = 0;
  offers = 1;
  visits = 0;
  /** Of that seat's payoff. */
  mean = 0;
  /** Where the state is certain, the moves that follow are known by their places. Otherwise by name, as outcomes are. */
  byPlace: (Node | undefined)[] | undefined;
  byName: Map<unknown, Node> | undefined;

  at(place: number): Node {
    this.byPlace ??= [];
    this.byPlace[place] ??= new Node();
    return this.byPlace[place];
  }

  named(name: unknown): Node {
    this.byName ??= new Map();
    return this.byName.get(name) ?? this.byName.set(name, new Node()).get(name)!;
  }
}

/** Notes whether a step left anything to chance. `Math.random` draws from a substream. */
class Luck extends Stream {
  hasDrawn = false;

  override uint32(): number {
    this.hasDrawn = true;
    return super.uint32();
  }

  override substream(name: string): Random {
    this.hasDrawn = true;
    return super.substream(name);
  }
}

const nameOf = (move: unknown): string => JSON.stringify(move);

/** The search for one move. */
class Search {
  readonly #real: Play;
  readonly #bot: string;
  readonly #view: View;
  readonly #luck: Luck;
  readonly #choices: Stream;
  #keyOf: ((state: unknown) => string) | undefined;
  readonly #root = new Node();
  /** The moves at the root in the order that they were first tried, which is random and owes nothing to the real deal. */
  readonly #tried: { node: Node; move: unknown }[] = [];
  readonly #least: number[];
  readonly #most: number[];
  // Of the playout under way.
  readonly #path: Node[] = [];
  #depth = 0;
  #isInTree = false;
  #isCertain = false;

  constructor(real: Play, bot: string, random: Random) {
    const key = [random.uint32(), random.uint32(), random.uint32(), random.uint32()] as const;
    this.#real = real;
    this.#bot = bot;
    this.#luck = new Luck(key, 0);
    this.#choices = new Stream(streamKey('choices', key), 0);
    this.#view = new View(real, bot, this.#luck);
    this.#keyOf = real.game.hidden === 'nothing' ? keyerOf(real.game) : undefined;
    this.#least = new Array(real.players).fill(Infinity);
    this.#most = new Array(real.players).fill(-Infinity);
  }

  /** The same random playout is made before and after, and differs if the others changed anything outside their copies. */
  decide(playouts: number): Soon<number> {
    let made = 0;
    const search = () =>
      repeat(
        () => made++ < playouts,
        () => this.#view.visit(this.#luck, this.#playOut),
      );
    const work = () =>
      after(this.#probe(), (before) => after(after(search(), this.#probe), (later) => this.#best(before === later)));
    return this.#view.apart(this.#luck, work);
  }

  readonly #probe = (): Soon<string> => {
    const { play } = this.#view;
    this.#luck.restart(0);
    this.#choices.restart(0);
    this.#isInTree = false;
    return this.#view.visit(this.#luck, () => after(play.run(this.#choose), () => `${play.step} ${play.payoffs()}`));
  };

  #best(isUndisturbed: boolean): number {
    const { game, legal, step } = this.#real;
    const { move } = this.#tried.reduce((best, next) =>
      (next.node.visits - best.node.visits || next.node.mean - best.node.mean) > 0 ? next : best,
    );
    const pick = indexOfMove(legal, move);
    if (isUndisturbed && pick >= 0) return pick;
    throw untrueCopy(game, this.#bot, `playing on them changed the game itself at step ${step}`);
  }

  readonly #playOut = (): Soon<void> => {
    this.#depth = 0;
    this.#isInTree = true;
    this.#isCertain = this.#real.game.hidden === 'nothing';
    return after(this.#view.play.run(this.#choose), this.#learn);
  };

  readonly #choose: Chooser = (play) => {
    if (play.end !== undefined) return STOP;
    return this.#isInTree ? this.#descend(play) : this.#choices.int(0, play.legal.length - 1);
  };

  /** Takes a move that is new, and leaves the tree, or else the one whose bound is highest. */
  #descend(play: Play): number {
    const { legal } = play;
    const seat = play.seat();
    const parent = this.#parent(play.state, seat);
    const reach = EXPLORATION * (this.#most[seat]! - this.#least[seat]! || 1);
    let [pick, highest] = [0, -Infinity];
    let chosen: Node | undefined;
    // From a random place, so that ties favour no move.
    for (let left = legal.length, place = this.#choices.int(0, left - 1); left > 0; left--, place++) {
      if (place === legal.length) place = 0;
      const node = this.#isCertain ? parent.at(place) : parent.named(nameOf(legal[place]));
      const bound =
        node.visits === 0 ? Infinity : node.mean + (reach * rootLog(++node.offers)) / Math.sqrt(node.visits);
      if (bound <= highest) continue;
      pick = place;
      highest = bound;
      chosen = node;
      if (node.visits === 0) break;
    }
    this.#isInTree = chosen!.visits > 0;
    if (!this.#isInTree && this.#depth === 0) this.#tried.push({ node: chosen!, move: play.moveAt(pick) });
    chosen!.seat = seat;
    this.#path[this.#depth++] = chosen!;
    this.#luck.hasDrawn = false;
    return pick;
  }

  /** The node under which the moves of this step hang. */
  #parent(state: unknown, seat: number): Node {
    if (this.#depth === 0) return this.#root;
    const last = this.#path[this.#depth - 1]!;
    if (this.#isCertain && !this.#luck.hasDrawn) return last;
    try {
      if (this.#isCertain && this.#keyOf) return last.named(this.#keyOf(state));
    } catch (error) {
      // A game with a `copy` and no `key` can still be searched by its moves.
      if (!(error instanceof OpaqueState) || this.#real.game.key) throw error;
      this.#keyOf = undefined;
    }
    this.#isCertain = false;
    return last.named(seat);
  }

  readonly #learn = (): void => {
    if (this.#depth === 0) throw untrueCopy(this.#real.game, this.#bot, `one was over at step ${this.#real.step}`);
    const payoffs = this.#view.play.payoffs();
    for (let seat = 0; seat < payoffs.length; seat++) {
      this.#least[seat] = Math.min(this.#least[seat]!, payoffs[seat]!);
      this.#most[seat] = Math.max(this.#most[seat]!, payoffs[seat]!);
    }
    for (let depth = 0; depth < this.#depth; depth++) {
      const node = this.#path[depth]!;
      node.mean += (payoffs[node.seat]! - node.mean) / ++node.visits;
    }
  };
}

/** The place in `play.legal` of the move that was tried most. All its luck comes from `random`, and none from the game's. */
export function searchMove(play: Play, bot: string, playouts: number, random: Random): Soon<number> {
  return play.legal.length === 1 ? 0 : new Search(play, bot, random).decide(playouts);
}
