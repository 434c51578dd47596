// Paints what a game's `draw` returned.
import type { Frame } from '../../sim/core/model/presentation.ts';
import type { Shape } from '../../sim/game/shapes.ts';
import type { Box, Brush, Painter } from './painter.ts';
import { writeText } from './write-text.ts';

const MARGIN = 0.03;
/** A text with no size is this share of the picture's longer side. */
const TEXT_SHARE = 1 / 25;
const CHARACTER_WIDTH = 0.62;
const LINE_PX = 2;
const USUAL_COLORS = { circle: 'series-1', rect: 'wall', line: 'ink', text: 'ink' };

const shapesOf = ({ scene }: Frame) => (scene ?? []) as Shape[];

export function shapesPainter(_set: unknown, frames: Frame[]): Painter {
  const all = [...new Set(frames.flatMap(shapesOf))];
  const bare = boxAround(all, 0);
  const textSize = TEXT_SHARE * Math.max(bare.width, bare.height) || 1;
  const { left, top, width, height } = boxAround(all, textSize);
  const margin = MARGIN * Math.max(width, height) || 1;
  const bounds = { left: left - margin, top: top - margin, width: width + 2 * margin, height: height + 2 * margin };
  return {
    bounds,
    // A shape that did not change is the same object in both frames.
    focus(frame, before) {
      const changed = shapesOf(frame).findLast(
        (shape, index) => shape !== shapesOf(before)[index] && shape.type !== 'text',
      );
      const box = changed && boxAround([changed], textSize);
      return box && { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    },
    paint(brush, frame) {
      for (const shape of shapesOf(frame)) paintShape(brush, shape, textSize);
    },
  };
}

function cornersOf(shape: Shape, textSize: number): [number, number, number, number] {
  if (shape.type === 'line') return [shape.x1, shape.y1, shape.x2, shape.y2];
  const { x, y } = shape;
  if (shape.type === 'rect') return [x, y, x + shape.width, y + shape.height];
  const high = shape.type === 'circle' ? shape.radius : (shape.size ?? textSize) / 2;
  const wide = shape.type === 'circle' ? high : high * CHARACTER_WIDTH * String(shape.text).length;
  return [x - wide, y - high, x + wide, y + high];
}

function boxAround(shapes: Shape[], textSize: number): Box {
  if (shapes.length === 0) return { left: 0, top: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const shape of shapes) {
    const [x1, y1, x2, y2] = cornersOf(shape, textSize);
    [left, top, right, bottom] = [
      Math.min(left, x1, x2),
      Math.min(top, y1, y2),
      Math.max(right, x1, x2),
      Math.max(bottom, y1, y2),
    ];
  }
  return { left, top, width: right - left, height: bottom - top };
}

function paintShape(brush: Brush, shape: Shape, textSize: number): void {
  const { context, hairline } = brush;
  // A colour that the browser does not know leaves the usual one in place.
  for (const color of [brush.color(USUAL_COLORS[shape.type]), shape.color ?? ''])
    context.fillStyle = context.strokeStyle = color;
  context.globalAlpha = shape.opacity ?? 1;
  context.beginPath();
  switch (shape.type) {
    case 'circle':
      context.arc(shape.x, shape.y, Math.abs(shape.radius), 0, 2 * Math.PI);
      context.fill();
      break;
    case 'rect':
      context.fillRect(shape.x, shape.y, shape.width, shape.height);
      break;
    case 'line':
      context.moveTo(shape.x1, shape.y1);
      context.lineTo(shape.x2, shape.y2);
      context.lineWidth = shape.width ?? LINE_PX * hairline;
      context.stroke();
      break;
    case 'text':
      writeText(brush, String(shape.text ?? ''), shape.x, shape.y, shape.size ?? textSize);
  }
}
