import type { Point } from '../../path/maps/grid.ts';
import type { Bodies } from '../bodies/bodies.ts';
import type { Body } from '../bodies/body.ts';
import { NODE_INSET, NODES_LEFT, ROUTE } from '../kernel/columns.ts';
import type { Lanes } from './lanes.ts';

/** The path that a zombie is walking, in the kernel's memory. Its room is reused from one search to the next. */
export class Route {
  readonly #bodies: Bodies;
  readonly #walker: Body;
  #address = 0;
  #capacity = 0;

  constructor(bodies: Bodies, walker: Body) {
    this.#bodies = bodies;
    this.#walker = walker;
  }

  get left(): number {
    return this.#walker.get(NODES_LEFT);
  }

  clear(): void {
    this.#walker.set(NODES_LEFT, 0);
  }

  /** Becomes the first `mostNodes` of a path of `length` spots, which a search lists end first. */
  takeFrom(lanes: Lanes, spots: ArrayLike<number>, length: number, mostNodes: number): void {
    const count = Math.min(length, mostNodes);
    if (count > this.#capacity) {
      this.#capacity = 2 * count;
      this.#address = this.#bodies.allocate(4 * this.#capacity);
      this.#walker.set(ROUTE, this.#address);
    }
    const { words, kernel } = this.#bodies;
    const first = this.#address >>> 2;
    for (let index = 0; index < count; index++) words[first + index] = spots[length - count + index]!;
    this.#walker.set(NODE_INSET, lanes.size / 2);
    kernel.keepNodes(this.#walker.address, count);
  }

  dropNode(): void {
    this.#bodies.kernel.keepNodes(this.#walker.address, this.left - 1);
  }

  /** In pixels. */
  nodes(): Point[] {
    this.#bodies.enter();
    const { kernel } = this.#bodies;
    const { address } = this.#walker;
    return Array.from({ length: this.left }, (_, ahead) => ({
      x: kernel.nodeX(address, ahead),
      y: kernel.nodeY(address, ahead),
    }));
  }
}
