import type { Frame } from '../../sim/core/model/presentation.ts';
import type { Painter } from './painter.ts';

const [LEAST_ASPECT, MOST_ASPECT] = [1, 2.5];
const CLOSE_FACTOR = 2;

/** The canvas: the whole scene, or the part around what matters. */
export class Stage {
  isClose = false;
  readonly #canvas: HTMLCanvasElement;
  readonly #painter: Painter;
  #focus: { x: number; y: number };

  constructor(canvas: HTMLCanvasElement, painter: Painter) {
    const { left, top, width, height } = painter.bounds;
    this.#canvas = canvas;
    this.#painter = painter;
    this.#focus = { x: left + width / 2, y: top + height / 2 };
    canvas.style.aspectRatio = String(Math.min(Math.max(width / height, LEAST_ASPECT), MOST_ASPECT));
  }

  draw(frame: Frame, before: Frame): void {
    const canvas = this.#canvas;
    const { bounds, closeScale = 0 } = this.#painter;
    const fitting = Math.min(canvas.clientWidth / bounds.width, canvas.clientHeight / bounds.height);
    const zoom = this.isClose ? Math.max(CLOSE_FACTOR * fitting, closeScale) : fitting;
    this.#focus = this.#painter.focus(frame, before) ?? this.#focus;
    const left = bounds.left + viewStart(this.#focus.x - bounds.left, canvas.clientWidth / zoom, bounds.width);
    const top = bounds.top + viewStart(this.#focus.y - bounds.top, canvas.clientHeight / zoom, bounds.height);

    // Setting the size also clears the canvas.
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const context = canvas.getContext('2d')!;
    context.scale(zoom * devicePixelRatio, zoom * devicePixelRatio);
    context.translate(-left, -top);
    const style = getComputedStyle(canvas);
    this.#painter.paint({ context, hairline: 1 / zoom, color: (name) => style.getPropertyValue(`--${name}`) }, frame);
  }
}

/** Centres `focus` as far as the edges of the scene allow, or the scene itself if it all fits. */
function viewStart(focus: number, view: number, whole: number): number {
  return view >= whole ? (whole - view) / 2 : Math.min(Math.max(focus - view / 2, 0), whole - view);
}
