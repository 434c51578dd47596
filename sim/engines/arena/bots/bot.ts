import type { Controls } from '../world/controls.ts';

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
