import { type Kernel, loadKernel, reserveMemory } from '../../../core/load-kernel.ts';
import { wasmBase64 } from '../generated/arena.ts';
import { PAIR_BYTES } from '../kernel/columns.ts';
import { STATE_END, STATE_START } from '../kernel/state.ts';
import type { Level } from '../world/level.ts';

/** Each is described where ../kernel/ defines it. Booleans cross as 0 and 1. */
export interface ArenaKernel {
  wallsAddress(): number;
  sizeLevel(width: number, height: number, tileSize: number): number;
  studyWalls(): void;
  listBodies(player: number, zombieCount: number): void;
  zombieAt(index: number): number;
  placeBody(body: number, x: number, y: number, radius: number): void;
  animate(zombie: number, id: number, speed: number, stride: number, tick: number, recentCells: number): void;
  copyBody(from: number, to: number): void;
  slide(body: number, toX: number, toY: number): number;
  rayLength(x: number, y: number, directionX: number, directionY: number, most: number): number;
  keepNodes(zombie: number, count: number): void;
  nodeX(zombie: number, ahead: number): number;
  nodeY(zombie: number, ahead: number): number;
  playTicks(first: number): number;
  look(tick: number): number;
  countOverlaps(): number;
}

/** What ../kernel/host.ts asks for. */
export interface Events {
  control(tick: number): void;
  land(bullet: number, zombie: number): void;
  bury(tick: number): void;
  plan(tick: number): void;
  bite(zombie: number, tick: number): void;
  isOnItsWay(zombie: number): boolean;
  diagnose(zombie: number, tick: number, isCrowded: boolean): void;
  settle(): void;
}

/** An instance of the kernel. It holds one level and the bodies of one world at a time. */
class Host {
  readonly kernel: Kernel<ArenaKernel> = loadKernel<ArenaKernel>(wasmBase64, {
    host: {
      control: (tick: number) => this.events!.control(tick),
      land: (bullet: number, zombie: number) => this.events!.land(bullet, zombie),
      bury: (tick: number) => this.events!.bury(tick),
      plan: (tick: number) => this.events!.plan(tick),
      bite: (zombie: number, tick: number) => this.events!.bite(zombie, tick),
      isOnItsWay: (zombie: number) => (this.events!.isOnItsWay(zombie) ? 1 : 0),
      diagnose: (zombie: number, tick: number, isCrowded: number) =>
        this.events!.diagnose(zombie, tick, isCrowded === 1),
      settle: () => this.events!.settle(),
    },
  });
  doubles: Float64Array = new Float64Array(this.kernel.memory.buffer);
  words: Int32Array = new Int32Array(this.kernel.memory.buffer);
  /** Whoever is using it, who is asked to leave before another does. */
  tenant: { leave(): void } | undefined;
  /** Of the world that it is playing. */
  events: Events | undefined;
  #level: Level | undefined;
  #levelEnd = 0;

  /** Returns the first address after the level. */
  load(level: Level): number {
    if (level === this.#level) return this.#levelEnd;
    const { width, height, walls } = level.map;
    this.#level = level;
    this.#levelEnd = this.kernel.sizeLevel(width, height, level.tileSize);
    this.reserve(this.#levelEnd);
    new Uint8Array(this.words.buffer).set(walls, this.kernel.wallsAddress());
    this.kernel.studyWalls();
    return this.#levelEnd;
  }

  reserve(bytes: number): void {
    if (bytes <= 4 * this.words.length) return;
    // With some to spare, since growing is slow.
    reserveMemory(this.kernel, 1.25 * bytes);
    this.doubles = new Float64Array(this.kernel.memory.buffer);
    this.words = new Int32Array(this.kernel.memory.buffer);
  }
}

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
