// The tiers of categories.ts that the kernels need by name.
export const STRAIGHT = 4;
export const STRAIGHT_FLUSH = 9;
export const TIER_COUNT = 12;
