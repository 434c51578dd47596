import { InputError } from '../../../core/input/errors.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import type { Point } from '../../path/maps/grid.ts';
import type { Weapon } from '../params.ts';

/** What the player does in one tick. What is left out is not done. */
export interface Controls {
  /** A direction. A length of 1 or more is full speed. */
  move?: Point | undefined;
  /** A direction, of any length above 0. */
  aim?: Point | undefined;
  fire?: boolean | undefined;
  reload?: boolean | undefined;
  cast?: boolean | undefined;
  /** The name of a weapon. */
  buy?: string | undefined;
}

const CONTROL_NAMES = ['move', 'aim', 'fire', 'reload', 'cast', 'buy'];

/** Refuses a user's controls that would otherwise do nothing, silently. */
export function checkControls(controls: Controls, weapons: readonly Weapon[]): Controls {
  if (typeof controls !== 'object' || controls === null || Array.isArray(controls) || controls instanceof Promise) {
    throw new InputError(`controls are an object such as { fire: true }, not ${String(controls)}`);
  }
  for (const name in controls) {
    if (!CONTROL_NAMES.includes(name)) throw unknownName('control', name, CONTROL_NAMES);
  }
  if (controls.move) checkPoint('move', controls.move);
  if (controls.aim) checkPoint('aim', controls.aim);
  const { buy } = controls;
  if (buy === undefined || weapons.some(({ name }) => name === buy)) return controls;
  const names = weapons.map(({ name }) => name);
  throw unknownName('weapon', String(buy), names);
}

export function checkPoint(name: string, { x, y }: Point): void {
  if (!Number.isFinite(x * x + y * y)) throw new InputError(`${name} needs a finite x and y, not ${x} and ${y}`);
}

/** Plays the player of one scenario. */
export interface Bot {
  /** They may be the same object every time. */
  controls(tick: number): Controls;
  /**
   * Asked once they are obeyed: before which tick would it only keep walking, and tracking the kernel's TARGET? It is
   * then spared those ticks, unless a zombie dies or the kernel's `look` has news for it. Default: the next.
   */
  holdsUntil?(tick: number): number;
}
