/** Thrown through a script that cannot be made to wait while its case is measured. It is no failure. */
export const HELD = Symbol('held');
