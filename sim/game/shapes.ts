// What `draw` returns. Units are the game's own, y points down, and the page fits the picture to its screen.
import { RunError } from '../core/input/errors.ts';
import { showMove } from './moves.ts';

interface Paint {
  /** A CSS colour. */
  color?: string | undefined;
  /** From 0 to 1. */
  opacity?: number | undefined;
}

export type Shape = Paint &
  (
    | { type: 'circle'; x: number; y: number; radius: number }
    /** `x` and `y` are the top left corner. */
    | { type: 'rect'; x: number; y: number; width: number; height: number }
    | { type: 'line'; x1: number; y1: number; x2: number; y2: number; width?: number | undefined }
    /** `x` and `y` are the centre, and `size` is the height of a line. */
    | { type: 'text'; x: number; y: number; text: string | number; size?: number | undefined }
  );

const NEEDED_NUMBERS = new Map([
  ['circle', ['x', 'y', 'radius']],
  ['rect', ['x', 'y', 'width', 'height']],
  ['line', ['x1', 'y1', 'x2', 'y2']],
  ['text', ['x', 'y']],
]);
const OPTIONAL_FIELDS = ['color', 'opacity', 'width', 'size', 'text'];
const KEPT_DIGITS = 7;

/**
 * A copy with only the fields that are drawn, and no more digits than a screen can show. NaN and Infinity come from a
 * bug in the game, which the replay is there to show, so such a shape is given in words.
 */
export function checkShape(shape: Shape, step: number): Shape | string {
  const fields: Record<string, unknown> = { ...shape };
  const needed = NEEDED_NUMBERS.get(String(fields.type));
  const lacking = needed?.find((name) => typeof fields[name] !== 'number');
  if (!needed || lacking) {
    const advice = needed
      ? `A ${shape.type} needs the numbers ${needed.join(', ')}`
      : 'Its type must be circle, rect, line or text';
    throw new RunError(`draw() gave the shape ${showMove(shape)} at step ${step}. ${advice}`);
  }
  const unplaced = needed.find((name) => !Number.isFinite(fields[name]));
  if (unplaced) return `a ${shape.type} whose ${unplaced} is ${fields[unplaced]}`;
  const kept = ['type', ...needed, ...OPTIONAL_FIELDS].map((name) => {
    const value = fields[name];
    return [
      name,
      typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(KEPT_DIGITS)) : value,
    ];
  });
  return Object.fromEntries(kept);
}
