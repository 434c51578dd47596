import { type ArenaScene, type ArenaSet, gridOf, UNITS_A_PIXEL } from '../../../sim/engines/arena/film.ts';
import type { Grid } from '../../../sim/engines/path/maps/grid.ts';
import type { Painter } from '../painter.ts';
import { drawBodies } from './draw-bodies.ts';

const CLOSE_TILE_PX = 22;
const OPAQUE = 255;

/** The build puts sprites.svg here, as a data URL. */
declare const SPRITES_URL: string;

export async function arenaPainter(set: ArenaSet): Promise<Painter> {
  const sheet = Object.assign(new Image(), { src: SPRITES_URL });
  await sheet.decode();
  const tile = set.tileSize * UNITS_A_PIXEL;
  const [width, height] = [set.width * tile, set.height * tile];
  const floor = floorMask(gridOf(set));
  return {
    bounds: { left: 0, top: 0, width, height },
    closeScale: CLOSE_TILE_PX / tile,
    legend: {
      following: 'following a path',
      fallback: 'fallback: straight at the player',
      stuck: 'stuck',
      steered: 'steered by an AI that gives no path',
    },
    meters: { health: 100 },
    focus: ({ scene }) => (scene as ArenaScene).player,
    paint(brush, { scene }) {
      const { context, hairline } = brush;
      // The canvas has the colour of the floor behind it, so the floor is cut out of a sheet of wall.
      context.save();
      context.save();
      context.resetTransform();
      context.fillStyle = brush.color('wall');
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
      context.restore();
      context.imageSmoothingEnabled = tile < hairline;
      context.globalCompositeOperation = 'destination-out';
      context.drawImage(floor, 0, 0, width, height);
      context.restore();
      drawBodies(brush, sheet, scene as ArenaScene);
    },
  };
}

/** One pixel for each cell, opaque where there is floor. */
function floorMask({ width, height, walls }: Grid): HTMLCanvasElement {
  const image = new ImageData(width, height);
  for (let cell = 0; cell < walls.length; cell++) image.data[4 * cell + 3] = walls[cell] ? 0 : OPAQUE;
  const mask = Object.assign(document.createElement('canvas'), { width, height });
  mask.getContext('2d')!.putImageData(image, 0, 0);
  return mask;
}
