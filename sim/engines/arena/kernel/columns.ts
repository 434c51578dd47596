// Where a body's state lies. Both the kernel and its host import this file.
//
// Bodies are stored in pairs, and each column of a pair is two doubles side by side, so that one vector holds the same
// value of two zombies. A body is named by its address: that of its pair, or one lane further on. Four columns fill a
// cache line, so those that are read together lie together: a large swarm is as fast as the lines that it touches are few.
export const LANE_BYTES = 8;
export const COLUMN_BYTES = 16;

export const X = 0;
export const Y = 16;
export const RADIUS = 32;
/** Pixels in one tick. */
export const STRIDE = 48;

/** The next node of its route, while any is left. */
export const NODE_X = 64;
export const NODE_Y = 80;
export const NODES_LEFT = 96;
/** A copy of the zombie's `hasWholePath`, as 1 or 0. */
export const HAS_WHOLE_PATH = 112;

/** A box of positions at which the collision knows that it touches no wall. */
export const LEEWAY_LEFT = 128;
export const LEEWAY_RIGHT = 144;
export const LEEWAY_TOP = 160;
export const LEEWAY_BOTTOM = 176;

/** The audit's own such box. */
export const AUDITED_LEFT = 192;
export const AUDITED_RIGHT = 208;
export const AUDITED_TOP = 224;
export const AUDITED_BOTTOM = 240;

/** When it last touched the player, overlapped another zombie and was held back by a wall; or NEVER. */
export const TOUCH_TICK = 256;
export const CROWDED_TICK = 272;
export const HELD_TICK = 288;
export const NEVER = -1;
/** A word, not a double: the address of its seat in the crowd. */
export const SEAT = 304;

/** Where it was before the move that it is trying. */
export const FROM_X = 320;
export const FROM_Y = 336;
/** The end of its last move, if walls allowed no part of that move; or else NaN. */
export const REFUSED_X = 352;
export const REFUSED_Y = 368;

/** The address of its route: a list of spots, the end first. */
export const ROUTE = 384;
/** From the corner of a spot's cell to its node, in tiles. */
export const NODE_INSET = 400;
/** The direction that a user's AI gave it. */
export const HEADING_X = 416;
export const HEADING_Y = 432;

/** In px/s. */
export const SPEED = 448;
export const PROGRESS_TICK = 464;
/** When it was last looked at, if it was stuck then; or else NEVER. */
export const STUCK_TICK = 480;
/** The address of a list of the cells that it has been in. */
export const RECENT_CELLS = 496;
export const RECENT_CELLS_BYTES = 64;

export const ID = 512;
export const NEXT_BITE_TICK = 528;
/** 1 from the blow that kills it until it is buried, later in the tick. */
export const IS_DEAD = 544;

export const PAIR_BYTES = 576;

export const NOBODY = -1;
