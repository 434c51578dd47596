// What the kernel knows of a world besides its bodies: one double each, at these addresses. The host imports this too.
// They lie between the compiler's own data, which is far smaller, and the walls.

/** The ticks at which the kernel next calls on the host, and at which it stops. */
export const CONTROL_TICK = 2048;
export const PLAN_TICK = 2056;
export const END_TICK = 2064;
/** 1 if a zombie has died, or the scenario may have changed course, in this tick. */
export const HAS_DEAD = 2072;
export const IS_EVENTFUL = 2080;

/** The controls that are held between calls: the player's step, and the address of the zombie it tracks, or 0. */
export const STEP_X = 2088;
export const STEP_Y = 2096;
export const TARGET = 2104;
/** A direction, of any length above 0. */
export const AIM_X = 2112;
export const AIM_Y = 2120;

/** How zombies walk: one of the three below. */
export const GAIT = 2128;
export const CLASSIC = 0;
export const ROBUST = 1;
export const STEERED = 2;
export const NODE_TOLERANCE = 2136;
export const CUTS_CORNERS = 2144;
export const SPACING = 2152;
/** The address of the crowd's buckets, a word each, and how many there are: a power of two. */
export const BUCKETS = 2160;
export const BUCKET_COUNT = 2168;
export const BITE_TICKS = 2176;

export const BULLETS = 2184;
export const BULLET_COUNT = 2192;
// Within a bullet.
export const BULLET_X = 0;
export const BULLET_Y = 8;
export const DIRECTION_X = 16;
export const DIRECTION_Y = 24;
export const PX_A_TICK = 32;
/** Until the end of its range or the first wall. */
export const PX_LEFT = 40;
export const BULLET_BYTES = 48;

export const SAMPLE_TICK = 2200;
export const SAMPLE_TICKS = 2208;
export const DT = 2216;
export const STUCK_SECONDS = 2224;

export const ZOMBIE_STEPS = 2232;
export const FALLBACK_STEPS = 2240;
/** Ticks that a body spent inside a wall or off the map, summed over all bodies. */
export const WALL_OVERLAPS = 2248;
export const ENCIRCLEMENT = 2256;

/** When the kernel next looks round for a built-in bot, how often, how far, and whether for a way to retreat. */
export const LOOK_TICK = 2264;
export const REACTION_TICKS = 2272;
export const SIGHT_PX = 2280;
export const RETREATS = 2288;
/** What it last saw: the index of a zombie or NOBODY, and a direction or -1. */
export const SEEN_ZOMBIE = 2296;
export const SEEN_RETREAT = 2304;

/** No zombie can touch the player before this tick, going by the longest reach and the most that a gap closes in a tick. */
export const FIRST_TOUCH_TICK = 2312;
export const MOST_REACH_PX = 2320;
export const MOST_CLOSING_PX = 2328;

/** The address of the crowd's benches: one for each zombie, and one more. */
export const BENCHES = 2336;
export const BENCH_BYTES = 96;

export const STATE_START = 2048;
export const STATE_END = 2344;
