// The things that move. All sizes are in the film's units.

import {
  type ArenaScene,
  UNITS_A_PIXEL,
  UNITS_A_RADIAN,
  ZOMBIE_STATES,
  type ZombieShot,
} from '../../../sim/engines/arena/film.ts';
import type { Brush } from '../painter.ts';
import { writeText } from '../write-text.ts';

interface Pile {
  x: number;
  y: number;
  radius: number;
  count: number;
}

/** Past this the picture is a crowd, and numbers would only cover it. */
const MOST_PILES = 400;
/** Bodies whose centres are nearer than this share of a radius look like one. */
const HIDING_SHARE = 0.75;

/** The spots on which several bodies stand. None is drawn smaller than `leastRadius`. */
export function pilesOf(zombies: ZombieShot[], leastRadius: number): Pile[] {
  const piles: Pile[] = [];
  for (const [x, y, ownRadius] of zombies) {
    const pile = piles.find((it) => (it.x - x) ** 2 + (it.y - y) ** 2 <= (HIDING_SHARE * it.radius) ** 2);
    if (pile) pile.count++;
    else if (piles.push({ x, y, radius: Math.max(ownRadius, leastRadius), count: 1 }) > MOST_PILES) return [];
  }
  return piles.filter(({ count }) => count > 1);
}

// In the order of sprites.svg.
const SPRITES = ['player', 'pistol', 'rifle', 'zombie'] as const;
/** A weapon's cell has the player at its centre, and is this many of the player's radii wide. */
const WEAPON_CELL_RADII = 5;
/** On the screen. A smaller body gets a dot of this size, so that it can be found on a large map. */
const LEAST_RADIUS_PX = 2.5;
const BADGE_PX = 7;

type Player = ArenaScene['player'];

export function drawBodies(brush: Brush, sheet: HTMLImageElement, { zombies, bullets, player }: ArenaScene): void {
  const { context, hairline } = brush;
  const colors = ZOMBIE_STATES.map(brush.color);
  for (const zombie of zombies) drawPath(brush, zombie, colors[zombie[3]]!, player);
  // The stuck ones last, so that none is hidden.
  for (const zombie of zombies.toSorted((a, b) => a[3] - b[3])) drawZombie(brush, sheet, zombie, colors[zombie[3]]!);
  context.beginPath();
  for (const [tailX, tailY, x, y] of bullets) {
    context.moveTo(tailX, tailY);
    context.lineTo(x, y);
  }
  context.strokeStyle = brush.color('ink');
  context.lineWidth = Math.max(2.5 * UNITS_A_PIXEL, 1.5 * hairline);
  context.stroke();
  drawPlayer(brush, sheet, player);
  drawCounts(brush, zombies);
}

/** Draws one cell of the sheet, `side` wide, about the origin. */
function drawSprite({ context }: Brush, sheet: HTMLImageElement, name: (typeof SPRITES)[number], side: number): void {
  const cell = sheet.naturalHeight;
  context.drawImage(sheet, SPRITES.indexOf(name) * cell, 0, cell, cell, -side / 2, -side / 2, side, side);
}

function drawDisc({ context }: Brush, x: number, y: number, radius: number, color: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
}

function drawPath({ context, hairline }: Brush, [x, y, , , , path]: ZombieShot, color: string, player: Player): void {
  if (!path) return;
  const corners = path.length > 0 ? path : [player.x, player.y];
  context.save();
  context.beginPath();
  context.moveTo(x, y);
  for (let index = corners.length - 2; index >= 0; index -= 2) context.lineTo(corners[index]!, corners[index + 1]!);
  if (path.length === 0) context.setLineDash([4 * hairline, 4 * hairline]);
  context.globalAlpha = 0.45;
  context.strokeStyle = color;
  context.lineWidth = 1.5 * hairline;
  context.stroke();
  context.restore();
}

function drawZombie(
  brush: Brush,
  sheet: HTMLImageElement,
  [x, y, radius, state, healthPercent]: ZombieShot,
  color: string,
): void {
  const { context, hairline } = brush;
  context.save();
  context.translate(x, y);
  drawDisc(brush, 0, 0, Math.max(0.92 * radius, LEAST_RADIUS_PX * hairline), color);
  if (ZOMBIE_STATES[state] === 'stuck') {
    context.beginPath();
    context.arc(0, 0, Math.max(radius, LEAST_RADIUS_PX * hairline) + 3 * hairline, 0, 2 * Math.PI);
    context.strokeStyle = color;
    context.lineWidth = 1.5 * hairline;
    context.stroke();
  }
  if (healthPercent < 100) context.fillRect(-radius, -1.6 * radius, (2 * radius * healthPercent) / 100, 0.3 * radius);
  if (radius > 4 * hairline) drawSprite(brush, sheet, 'zombie', 2 * radius);
  context.restore();
}

/** The body stays upright; only the weapon turns with the aim. */
function drawPlayer(
  brush: Brush,
  sheet: HTMLImageElement,
  { x, y, radius, aim, isAlive, hasFirstWeapon }: Player,
): void {
  const { context, hairline } = brush;
  const angle = aim / UNITS_A_RADIAN;
  context.save();
  context.translate(x, y);
  if (radius < LEAST_RADIUS_PX * hairline)
    drawDisc(brush, 0, 0, 2 * LEAST_RADIUS_PX * hairline, brush.color('series-1'));
  if (!isAlive) context.globalAlpha = 0.5;
  drawSprite(brush, sheet, 'player', 2 * radius);
  context.rotate(angle);
  // Aimed to the left, it would hang upside down.
  if (Math.abs(angle) > Math.PI / 2) context.scale(1, -1);
  drawSprite(brush, sheet, hasFirstWeapon ? 'pistol' : 'rifle', WEAPON_CELL_RADII * radius);
  context.restore();
}

function drawCounts(brush: Brush, zombies: ZombieShot[]): void {
  const { context, hairline } = brush;
  const [ink, card] = ['ink', 'card'].map(brush.color) as [string, string];
  for (const { x, y, radius, count } of pilesOf(zombies, LEAST_RADIUS_PX * hairline)) {
    const offset = 0.7 * radius + 0.6 * BADGE_PX * hairline;
    drawDisc(brush, x + offset, y - offset, (BADGE_PX + String(count).length) * hairline, ink);
    context.fillStyle = card;
    writeText(brush, String(count), x + offset, y - offset, 1.5 * BADGE_PX * hairline, 700);
  }
}
