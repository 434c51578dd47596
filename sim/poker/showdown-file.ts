import { at, InputError } from '../input/errors.ts';
import { readCards, splitWords } from './parse-cards.ts';
import type { Game, Rules } from './rules.ts';
import { judgeLine, type Showdown } from './showdown.ts';

const MOST_HANDS = 500_000;
const MOST_TITLE_LINES = 5;
const JOINED_CARDS = /^(?:(?:[2-9tjqka]|10)[cdhs]){2}|(?:(?:[2-9tjqka]|10)[cdhs]){3}/i;

/**
 * Judges one showdown on each line. Blank lines and `#` comments are passed over, and so are the first few lines while
 * they hold no card at all; `titleLines` lists those, so that the reader can be told.
 */
export function judgeLines(text: string, rules: Rules, game: Game) {
  const lines = text.split('\n').map((line) => line.split('#', 1)[0]!);
  const rows: (Showdown & { line: number })[] = [];
  const titleLines: number[] = [];
  let hands = 0;
  for (const [index, content] of lines.entries()) {
    const line = index + 1;
    const words = splitWords(content);
    if (words.length === 0) continue;
    if (rows.length === 0 && titleLines.length < MOST_TITLE_LINES && !words.some(holdsCards)) {
      titleLines.push(line);
      continue;
    }
    const row = at(`line ${line}`, () => judgeLine(content, rules, game));
    hands += row.hands.length;
    if (hands > MOST_HANDS) throw new InputError(`line ${line}: a file holds at most 500,000 hands`);
    rows.push({ line, ...row });
  }
  if (rows.length === 0) throw new InputError('it holds no hands; write one on each line, such as "Ah Kh Qh Jh Th"');
  return { rows, titleLines };
}

// Joined cards with a slip among them are a hand to be refused, not a title to be passed over.
function holdsCards(word: string): boolean {
  return Boolean(readCards(word)) || JOINED_CARDS.test(word);
}
