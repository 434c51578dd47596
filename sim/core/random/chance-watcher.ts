/** A branch of `chance` or `weightedPick` that is less likely than this is rare. */
export const RARE = 1 / 32;
/** Only a trial whose number is a multiple of this power of two is watched. */
export const WATCHED_EVERY = 8;

/** Told of each rare branch that a trial could take. If it returns true the trial takes it, whatever was drawn. */
export type ChanceWatcher = (probability: number, trial: number) => boolean;

export const isRare = (probability: number): boolean => probability < RARE && probability > 0;
