import { InputError } from '../../../core/input/errors.ts';

const VERSUS = /(?<![a-z])(?:vs\b\.?|versus\b)/i;
const ON = /\bon\b/i;

/** Cuts `A vs B on BOARD` into the text of each player and of the board. */
export function splitTable(text: string): { players: string[]; board: string } {
  const [seats = '', board, ...extra] = text.split(ON);
  if (extra.length > 0 || VERSUS.test(board ?? '')) {
    throw new InputError('the board comes once, after the last player: A vs B on BOARD');
  }
  if (board?.trim() === '') throw new InputError('no board follows "on"');
  return { players: seats.split(VERSUS).map((player) => player.trim()), board: board?.trim() ?? '' };
}
