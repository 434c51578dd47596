import type { ZombieShot } from '../../../sim/engines/arena/film.ts';

export interface Pile {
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
