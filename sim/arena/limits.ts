export const MOST_ZOMBIES = 100_000;
/** In px/s. Round growth stops here too. */
export const MOST_SPEED = 1e6;
export const MOST_TICKS = 100_000_000;
export const MOST_BODY_TILES = 32;
