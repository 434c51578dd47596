import { type Kernel, loadKernel, reserveMemory } from '../../../core/load-kernel.ts';
import { wasmBase64 } from '../generated/arena.ts';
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
export class Host {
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
