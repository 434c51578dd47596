import type { Point } from '../../path/maps/grid.ts';
import { X, Y } from '../kernel/columns.ts';
import type { Bodies } from './bodies.ts';

/** A circle, in pixels. */
export interface BodyView {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  /** With `velocityY`, how it really moved in the last tick, in px/s. */
  readonly velocityX: number;
  readonly velocityY: number;
}

/**
 * A circle that the kernel moves. Its fields are plain copies, so that users can spread, clone and keep it; a trial
 * that nobody watches brings them up to date only when it needs them.
 *
 * Every number starts as a number: V8 would box a field that began as undefined, and allocate at each step.
 */
export class Body implements BodyView {
  x = 0;
  y = 0;
  radius = 0;
  velocityX = 0;
  velocityY = 0;
  /** Of its columns. */
  address = 0;
  readonly #bodies: Bodies;
  #lastX = 0;
  #lastY = 0;

  constructor(bodies: Bodies, address: number, { x, y }: Point, radius: number) {
    this.#bodies = bodies;
    this.address = address;
    this.x = this.#lastX = x;
    this.y = this.#lastY = y;
    this.radius = radius;
    bodies.kernel.placeBody(address, x, y, radius);
  }

  protected get bodies(): Bodies {
    return this.#bodies;
  }

  get(column: number): number {
    return this.#bodies.read(this.address + column);
  }

  set(column: number, value: number): void {
    this.#bodies.write(this.address + column, value);
  }

  /** Goes as far towards a point as the walls allow. */
  slide(toX: number, toY: number): void {
    this.#bodies.kernel.slide(this.address, toX, toY);
    this.locate();
  }

  /** Takes over the columns of the zombie at this place in the list. */
  takePlace(index: number): void {
    const { kernel } = this.#bodies;
    const address = kernel.zombieAt(index);
    kernel.copyBody(this.address, address);
    this.address = address;
  }

  /** Copies its position from the kernel. */
  locate(): void {
    this.x = this.get(X);
    this.y = this.get(Y);
  }

  /** Call once a tick, with the position up to date. */
  measureVelocity(dt: number): void {
    this.velocityX = (this.x - this.#lastX) / dt;
    this.velocityY = (this.y - this.#lastY) / dt;
    this.#lastX = this.x;
    this.#lastY = this.y;
  }
}
