// The kernel behind equities: scoring by table, sampling, and exact matchups before the flop.

export { addBoardClass, BLOCK_ROW, GAIN_ROW, ROWS_PER_HAND, setMatchups } from './matchups';
export { countFits, setRanges } from './sample/draw-ranges';
export { playBatch, restart, setDeck, setSeat, setTable } from './sample/sample';
export {
  BATCH_SHOWDOWNS,
  BOARDS,
  DECK,
  SAMPLER_END,
  SEAT_STARTS,
  SEATS,
  TIER_COUNTS,
  WINNERS,
} from './sample/sample-memory';
export { setTableSeat, setWholeTable, TURN_SLOTS } from './sample/whole-table';
export {
  addKeys,
  CARD_KEYS,
  FLUSH_SCORES,
  HIGH_OFFSETS,
  LOW_OFFSETS,
  LOW_POT_SCORES,
  RANK_SCORES,
  scoreHands,
  setRules,
} from './score';
