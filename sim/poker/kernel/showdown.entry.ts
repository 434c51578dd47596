// The kernel behind equities: scoring by table, sampling, and exact matchups before the flop.
export { addBoardClass, BLOCK_ROW, GAIN_ROW, ROWS_PER_HAND, setMatchups } from './matchups';
export { countFits, playBatch, restart, setDeck, setSeats } from './sample';
export { BATCH_SHOWDOWNS, BOARDS, DECK, SAMPLER_END, SEATS, TIER_COUNTS, WINNER_COUNTS } from './sample-memory';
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
