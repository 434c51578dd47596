import { lists, movesOf, ONWARD_MOVES, RESULT } from './workspace';

export { aStar } from './a-star';
export { jumpPoints } from './jump-points';
export { loadMoves, loadStops, wallsAddress } from './load-map';
export { reserve, slotAddress } from './workspace';

export function onwardMovesAddress(): usize {
  return ONWARD_MOVES;
}

export function resultAddress(): usize {
  return RESULT;
}

/** The spots of the last path, from its end back to its start. */
export function pathAddress(): usize {
  return lists;
}

export function movesAddress(map: usize): usize {
  return movesOf(map);
}
