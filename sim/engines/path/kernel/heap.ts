// The open list of jump point search: a binary heap, counted from 1, that knows where each cell is in it.
// An entry is a key, a cell and its spot. Each cell has a link: its place in the heap, then its parent's spot.
import { listBytes, lists } from './workspace';

const ENTRY_SHIFT = 4;

export let heapSize: i32 = 0;
let entries: usize = 0;
let links: usize = 0;

export function clearHeap(): void {
  heapSize = 0;
  // The path is written over the first list while the links are still being read.
  links = lists + listBytes;
  entries = links + listBytes;
}

// @inline
export function parentOf(cell: i32): i32 {
  return load<i32>(links + usize(cell << 3), 4);
}

// @inline
function entryAt(place: i32): usize {
  return entries + usize(place << ENTRY_SHIFT);
}

// @inline
function put(place: i32, key: u64, node: u64): void {
  const entry = entryAt(place);
  store<u64>(entry, key);
  store<u64>(entry, node, 8);
  store<i32>(links + usize(i32(node) << 3), place);
}

/** Adds a cell, or lowers its key if it `isOpen` already. */
// @inline
export function offer(key: u64, cell: i32, spot: i32, parent: i32, isOpen: bool): void {
  const link = links + usize(cell << 3);
  store<i32>(link, parent, 4);
  let place = isOpen ? load<i32>(link) : ++heapSize;
  for (; place > 1; place >>= 1) {
    const above = entryAt(place >> 1);
    if (load<u64>(above) <= key) break;
    put(place, load<u64>(above), load<u64>(above, 8));
  }
  put(place, key, (u64(spot) << 32) | u64(cell));
}

/** Removes the entry of least key and returns its spot. */
// @inline
export function takeBest(): i32 {
  const best = load<i32>(entryAt(1), 12);
  const key = load<u64>(entryAt(heapSize));
  const node = load<u64>(entryAt(heapSize), 8);
  const size = --heapSize;
  let place = 1;
  // The entry being placed still lies just past the end, so the last child may safely be compared with it.
  for (let child = 2; child <= size; child = place << 1) {
    child += i32(load<u64>(entryAt(child), 1 << ENTRY_SHIFT) < load<u64>(entryAt(child)));
    const below = entryAt(child);
    if (load<u64>(below) >= key) break;
    put(place, load<u64>(below), load<u64>(below, 8));
    place = child;
  }
  put(place, key, node);
  return best;
}
