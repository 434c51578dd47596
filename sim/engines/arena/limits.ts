// Round growth stops at these two.
export const MOST_ZOMBIES = 100_000;
export const MOST_SPEED = 1e6; // px/s

export const MOST_TICKS = 100_000_000;
export const MOST_BODY_TILES = 32;
