// The kernel behind equities: scoring by table, sampling, and exact matchups before the flop.
export { addBoardClass, BLOCK_ROW, GAIN_ROW, ROWS_PER_HAND, setMatchups } from './matchups';
export {
  BATCH_SHOWDOWNS,
  BOARDS,
  countFits,
  playBatch,
  restart,
  SAMPLER_END,
  SEATS,
  setDeck,
  setSeats,
  TIER_COUNTS,
  WINNER_COUNTS,
} from './sample';
export {
  addKeys,
  CARD_KEYS,
  FLUSH_SCORES,
  HIGH_OFFSETS,
  LOW_OFFSETS,
  RANK_SCORES,
  scoreHands,
  setRules,
} from './score';
