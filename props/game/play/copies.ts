// Copies of plays under way, which spare playing their moves again. A game may hold state that no copy can see, so
// whatever is found from one counts only once a play from the start has shown it too.
import { serialize } from 'node:v8';
import type { StreamPosition } from '../../../sim/core/random/random.ts';
import { type Copier, copierOf, OpaqueState } from '../../../sim/game/copy.ts';
import type { Game } from '../../../sim/game/game.ts';
import type { Play } from '../../../sim/game/play.ts';
import type { Route } from './tracks.ts';

const MOST_COPIES = 2000;
const MOST_BYTES = 32e6;
/** Copying so much of a state takes about as long as a light step. */
const BYTES_A_STEP = 64;
const LEAST_WORTH = 24;

export interface Copy {
  /** Absent once it has made room for others. */
  state: unknown;
  route: Route;
  luck: StreamPosition;
  draws: number;
  broken: Play['broken'];
  recentMoves: unknown[];
  /** One further back on the same route. */
  earlier: Copy | undefined;
}

export class Copies {
  /** The steps that a copy must spare to be worth its cost. */
  worth = LEAST_WORTH;
  readonly #copy: Copier;
  /** The least recently used first. */
  readonly #kept = new Set<Copy>();
  /** Of one state. What a game's own `copy` shares cannot be known, so it counts for nothing. */
  #bytes: number | undefined;

  constructor(game: Game) {
    this.#copy = copierOf(game);
    this.#bytes = game.copy && 0;
    // Each copy would hold an engine or a process.
    if (game.close) this.giveUp();
  }

  giveUp(): void {
    this.worth = Infinity;
    this.#kept.clear();
  }

  /** Keeps a copy of `live`, whose state is that of a play. */
  take(live: Copy): Copy | undefined {
    const copy = { ...live, state: this.#copyOf(live.state) };
    if (copy.state === undefined) return undefined;
    this.#bytes ??= sizeOf(copy.state);
    this.worth = Math.max(this.worth, this.#bytes / BYTES_A_STEP);
    const room = Math.min(MOST_COPIES, MOST_BYTES / (this.#bytes + live.route.picks.byteLength));
    for (const oldest of this.#kept) {
      if (this.#kept.size < room) break;
      this.#kept.delete(oldest);
      [oldest.state, oldest.route] = [undefined, NO_ROUTE];
    }
    this.#kept.add(copy);
    return copy;
  }

  /** This copy or else the nearest before it, with a state that a play may change. */
  lend(wanted: Copy | undefined): Copy | undefined {
    let copy = wanted;
    while (copy && !this.#kept.delete(copy)) copy = copy.earlier;
    if (!copy) return undefined;
    this.#kept.add(copy);
    const state = this.#copyOf(copy.state);
    return state === undefined ? undefined : { ...copy, state };
  }

  #copyOf(state: unknown): unknown {
    try {
      return this.#copy(state);
    } catch (error) {
      if (!(error instanceof OpaqueState)) throw error;
      return this.giveUp();
    }
  }
}

const NO_ROUTE = { trial: 0, picks: new Int32Array() };

function sizeOf(state: unknown): number {
  try {
    return serialize(state).length;
  } catch {
    // It holds a symbol.
    return 0;
  }
}
