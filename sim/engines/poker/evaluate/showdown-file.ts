import { at, InputError } from '../../../core/input/errors.ts';
import { readCards, splitTable, splitWords } from '../cards/parse-cards.ts';
import type { Game } from '../variants/games.ts';
import type { Rules } from '../variants/rules.ts';
import { judgeLine, type Showdown } from './showdown.ts';

const MOST_HANDS = 500_000;
const MOST_TITLE_LINES = 5;
const JOINED_CARDS = /^(?:(?:[2-9tjqka]|10)[cdhs]){2}|(?:(?:[2-9tjqka]|10)[cdhs]){3}/i;

/**
 * Judges one showdown on each line. Blank lines and `#` comments are passed over, and so are the first few lines while
 * they hold no card at all; `titleLines` lists those, so that the reader can be told.
 */
export function judgeLines(text: string, rules: Rules, game: Game) {
  const { tables, titleLines } = findTables(text);
  if (tables.length === 0) throw new InputError('it holds no hands; write one on each line, such as "Ah Kh Qh Jh Th"');
  const rows: (Showdown & { line: number })[] = tables.map(({ line, content }) => ({
    line,
    ...at(`line ${line}`, () => judgeLine(content, rules, game)),
  }));
  return { rows, titleLines };
}

/** Counts the hands without judging any, so that too many are refused at once. */
function findTables(text: string) {
  const tables: { line: number; content: string }[] = [];
  const titleLines: number[] = [];
  let hands = 0;
  for (const [index, whole] of text.split('\n').entries()) {
    const [line, content] = [index + 1, whole.split('#', 1)[0]!];
    // The test for a letter only saves time: splitting every line into words takes far longer.
    if (!/[a-z]/i.test(content) && splitWords(content).length === 0) continue;
    if (tables.length === 0 && titleLines.length < MOST_TITLE_LINES && !splitWords(content).some(holdsCards)) {
      titleLines.push(line);
      continue;
    }
    hands += at(`line ${line}`, () => splitTable(content)).players.length;
    if (hands > MOST_HANDS) throw new InputError(`line ${line}: a file holds at most 500,000 hands`);
    tables.push({ line, content });
  }
  return { tables, titleLines };
}

// Joined cards with a slip among them are a hand to be refused, not a title to be passed over.
export function holdsCards(word: string): boolean {
  return Boolean(readCards(word)) || JOINED_CARDS.test(word);
}
