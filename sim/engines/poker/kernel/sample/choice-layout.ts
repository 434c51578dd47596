// A choice is an alias table: a count, whether its hands differ in weight, then entries of a threshold and two
// outcomes. An outcome is the address of a hand's record and the address of the next seat's choice.
export const IS_WEIGHTED: usize = 4;
export const CHOICE_HEADER: usize = 8;
export const ENTRY: usize = 20;
export const FIRST_OUTCOME: usize = 4;
export const OUTCOME: usize = 8;
export const NEXT_CHOICE: usize = 4;

/** By Lemire's method, `word * count >> 32` is exactly uniform unless the low half of the product is under this. */
// @inline
export function fairFrom(count: u32): u32 {
  return (0 - count) % count;
}

// @inline
export function isFair(scaled: u64, count: u32): bool {
  return <u32>scaled >= count || <u32>scaled >= fairFrom(count);
}

/** The entry that a word picks, given the word times the count. */
// @inline
export function entryAt(choice: usize, scaled: u64): usize {
  return choice + CHOICE_HEADER + <usize>(scaled >> 32) * ENTRY;
}
