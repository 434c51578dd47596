// How much a step raises f = cost + estimate. That depends only on the step's direction and on the bearing of the goal:
// which side it lies on each way, and which of the two distances is the longer, by one or by more.
import { DIAGONAL, octile, STRAIGHT, spotStep } from './workspace';

const MOST_LEAD = 2;
const LEADS = 5;
const MIDDLE_BEARING = 22;
/** By bearing and direction, the list that the step belongs in, as an offset into a table of words. */
const LISTS_BY_BEARING: usize = memory.data(45 * 8);
// The same, by the rise shifted right by RISE_SHIFT.
const LIST_OF_RISE: usize = memory.data<u8>([0, 0, 4, 8, 0, 12, 0, 16, 0, 0, 20]);
const RISE_SHIFT: i64 = 22;
// Goals up to this far from a spot have every bearing.
const SAMPLE_REACH = 3;
const SAMPLE_SPOT = 0x4_0004;

let tabulatedDirections = 0;

// @inline
function signOf(value: i32): i32 {
  return (value >> 31) | i32(u32(-value) >> 31);
}

/** The address of a byte for each direction: the list that a step from `spot` belongs in. */
// @inline
export function listsFrom(spot: i32, goal: i32): usize {
  const across = (goal & 0xffff) - (spot & 0xffff);
  const down = (goal >> 16) - (spot >> 16);
  const lead = max(min(abs(across) - abs(down), MOST_LEAD), -MOST_LEAD);
  return LISTS_BY_BEARING + usize((MIDDLE_BEARING + (3 * signOf(across) + signOf(down)) * LEADS + lead) << 3);
}

/** Call after `beginSearch`, which sets the estimate. */
export function tabulateRises(directions: i32): void {
  if (directions === tabulatedDirections) return;
  tabulatedDirections = directions;
  for (let down = -SAMPLE_REACH; down <= SAMPLE_REACH; down++) {
    for (let across = -SAMPLE_REACH; across <= SAMPLE_REACH; across++) {
      const goal = SAMPLE_SPOT + (down << 16) + across;
      for (let direction = 0; direction < directions; direction++) {
        const cost = direction < 4 ? STRAIGHT : DIAGONAL;
        const rise = cost + octile(SAMPLE_SPOT + spotStep(direction), goal) - octile(SAMPLE_SPOT, goal);
        store<u8>(listsFrom(SAMPLE_SPOT, goal) + usize(direction), load<u8>(usize(rise >> RISE_SHIFT), LIST_OF_RISE));
      }
    }
  }
}
