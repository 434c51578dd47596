import { PAIR_BYTES } from '../kernel/columns.ts';
import { STATE_END, STATE_START } from '../kernel/state.ts';
import type { Level } from '../world/level.ts';
import { type ArenaKernel, type Events, Host } from './host.ts';

// A larger world is too slow to move in and out at every step.
const MOST_SWAPPED_BYTES = 2 ** 18;

interface Saved {
  state: Int32Array;
  bodies: Int32Array;
}

let sharedHost: Host | undefined;

/**
 * The kernel's memory for one world: its state, the columns of its bodies, and their routes.
 *
 * Worlds are many and are never closed, while instances of the kernel are costly. So they share one, and a world that
 * has to make way keeps a copy of its memory. Call `enter` before any other use, if another world may have run since.
 */
export class Bodies {
  kernel: ArenaKernel;
  /** The address of the player. */
  readonly player: number;
  readonly #level: Level;
  #host: Host;
  #zombieCount = 0;
  #end = 0;
  #saved: Saved | undefined;
  #events: Events | undefined;

  constructor(level: Level) {
    sharedHost ??= new Host();
    this.#level = level;
    this.#host = sharedHost;
    this.kernel = sharedHost.kernel;
    this.player = this.#moveIn();
    sharedHost.words.fill(0, STATE_START / 4, STATE_END / 4);
    this.beginRound(0);
  }

  enter(): void {
    if (this.#saved) this.#comeBack(this.#saved);
  }

  leave(): void {
    const { words } = this.#host;
    this.#saved = {
      state: words.slice(STATE_START / 4, STATE_END / 4),
      bodies: words.slice(this.player / 4, this.#end / 4),
    };
  }

  /** Spares the copy, for a world that will never be used again. */
  abandon(): void {
    if (this.#host.tenant === this) this.#host.tenant = undefined;
  }

  #comeBack(saved: Saved): void {
    // In mid-play, the kernel that it left is waiting for it.
    if (this.#end > MOST_SWAPPED_BYTES && !this.#events) this.#host = new Host();
    this.kernel = this.#host.kernel;
    this.#moveIn();
    this.#host.reserve(this.#end);
    this.#host.words.set(saved.state, STATE_START / 4);
    this.#host.words.set(saved.bodies, this.player / 4);
    this.#saved = undefined;
    this.listZombies(this.#zombieCount);
  }

  #moveIn(): number {
    this.#host.tenant?.leave();
    this.#host.tenant = this;
    this.#host.events = this.#events;
    return this.#host.load(this.#level);
  }

  /** Plays from this tick up to END_TICK, and returns the next. */
  play(tick: number, events: Events): number {
    this.#events = this.#host.events = events;
    const next = this.kernel.playTicks(tick);
    this.#events = undefined;
    return next;
  }

  read(address: number): number {
    return this.#host.doubles[address >>> 3]!;
  }

  write(address: number, value: number): void {
    this.#host.doubles[address >>> 3] = value;
  }

  /** The whole memory, until more is next asked for. */
  get words(): Int32Array {
    return this.#host.words;
  }

  /** Frees all but the player, and makes room for this many zombies. */
  beginRound(zombieCount: number): void {
    this.#end = this.player;
    this.allocate(PAIR_BYTES * (1 + Math.ceil(zombieCount / 2)));
    this.listZombies(zombieCount);
  }

  listZombies(count: number): void {
    this.#zombieCount = count;
    this.kernel.listBodies(this.player, count);
  }

  /** The address of some bytes that last for the round. */
  allocate(bytes: number): number {
    const address = this.#end;
    this.#end = address + ((bytes + 15) & ~15);
    this.#host.reserve(this.#end);
    return address;
  }
}
