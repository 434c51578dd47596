import { at, InputError } from '../../../core/input/errors.ts';
import { readTextFile } from '../../../host/files/files.ts';
import { describeEnvironment } from '../../../host/installation.ts';
import type { HandDocument } from '../documents.ts';
import { judgeLine } from '../evaluate/showdown.ts';
import { checkRulesFit, type Game, parseGame, VARIANTS } from '../variants/games.ts';
import { parseRules, type Rules } from '../variants/rules.ts';
import type { JudgeHandsOptions } from './options.ts';

const MOST_FILE_MEGABYTES = 32;

export async function judgeHands(options: JudgeHandsOptions): Promise<HandDocument> {
  const { cards, file, onNotice } = options;
  if ((cards === undefined) === (file === undefined)) {
    throw new InputError('give either cards or --file, as in: shufflekit hand h4 s4 c6 s6 c4');
  }
  const rules = parseRules(options);
  const game = parseGame(options.game);
  checkRulesFit(VARIANTS[game], rules);
  return {
    format: 1,
    kind: 'hand',
    params: { game, deck: rules.deck, wild: rules.wild },
    file,
    rows: file === undefined ? [judgeLine(cards!, rules, game)] : await judgeFile(file, rules, game, onNotice),
    environment: describeEnvironment(),
  };
}

async function judgeFile(file: string, rules: Rules, game: Game, onNotice: JudgeHandsOptions['onNotice']) {
  const { judgeLines } = await import('../evaluate/showdown-file.ts');
  const text = readTextFile(file, MOST_FILE_MEGABYTES);
  const { rows, titleLines } = at(file, () => judgeLines(text, rules, game));
  for (const line of titleLines) onNotice?.(`${file}: line ${line} holds no card, so it was taken for a title`);
  return rows;
}
