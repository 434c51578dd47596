import type { Frame } from '../../sim/core/model/presentation.ts';

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Brush {
  /** Scaled and moved so that it draws in the scene's own units. */
  context: CanvasRenderingContext2D;
  /** The width of one pixel of the screen. */
  hairline: number;
  /** One of the page's colours, in light or dark. */
  color(name: string): string;
}

/** Draws one kind of scene. The viewer does the rest. */
export interface Painter {
  /** All that is ever drawn. */
  bounds: Box;
  /** Zoom shows at least this many pixels of the screen for each unit. */
  closeScale?: number;
  /** Values that count things of the colour with their name, and what each means. */
  legend?: Record<string, string>;
  /** Values that get a meter, and the most of each. */
  meters?: Record<string, number>;
  /** What Zoom follows. */
  focus(frame: Frame, before: Frame): { x: number; y: number } | undefined;
  paint(brush: Brush, frame: Frame): void;
}

export type MakePainter = (set: never, frames: Frame[]) => Painter | Promise<Painter>;
