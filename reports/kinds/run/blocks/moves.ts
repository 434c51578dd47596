// What `--by move` found.
import type { MoveResult, RunDocument } from '../../../../sim/core/documents/run.ts';
import { DOUBT_MARK, formatEstimate, intervalTitle } from '../../../../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatList, formatPercent } from '../../../../sim/core/text/numbers.ts';
import { COLORS, estimateRow, type Figure, type FigureGroup, numberTick } from '../../../charts/figure.ts';
import * as block from '../../../render/block.ts';
import { type Block, type Cell, optional, right } from '../../../render/outline.ts';
import { atPoint } from '../metrics.ts';

const MOST_SHOWN = { moves: 30, points: 4, named: 5 };
const VERDICTS = {
  dominates: { text: 'dominates', tone: 'warning', plural: 'dominate' },
  neverWorthTaking: { text: 'never worth taking', tone: 'bad', plural: 'are never worth taking' },
} as const;
const MEANING =
  "Effect: the player's payoff when a random move of this kind is forced, minus the payoff when another legal kind is forced, with the same random draws. These bots play the rest of the game; better ones may value a move differently.";

/** Of many kinds, those at the two ends. */
function shownOf(moves: MoveResult[]): MoveResult[] {
  const [compared, half] = [moves.filter(({ effect }) => effect.n > 0), MOST_SHOWN.moves / 2];
  if (compared.length <= MOST_SHOWN.moves) return moves.slice(0, MOST_SHOWN.moves);
  return [...compared.slice(0, half), ...compared.slice(-half)];
}

function pointsOf(run: RunDocument) {
  const points = run.results.flatMap(({ moves }, point) => (moves ? { moves, where: atPoint(run, point) } : []));
  return points.slice(0, MOST_SHOWN.points);
}

/** None for a sweep, whose points each have their own. */
export function movesHeadline({ results: [first, second] }: RunDocument): string | undefined {
  return second ? undefined : first!.moves && verdictText(first!.moves);
}

function verdictText(moves: MoveResult[]): string {
  const sentences = Object.entries(VERDICTS).flatMap(([verdict, { text, plural }]) => {
    const names = moves.filter((it) => it.verdict === verdict).map(({ move }) => `"${move}"`);
    if (names.length === 0) return [];
    if (names.length === 1) return `The move ${names[0]} ${verdict === 'dominates' ? '' : 'is '}${text}.`;
    return `${names.length > MOST_SHOWN.named ? `${names.length} moves` : `The moves ${formatList(names)}`} ${plural}.`;
  });
  if (sentences.length > 0) return sentences.join(' ');
  const [top] = moves;
  if (!top || top.effect.n === 0) return 'No play offered a choice between kinds of move.';
  if (top.effect.doubt) return 'The effects of the moves are in doubt.';
  const bottom = moves.findLast(({ effect }) => effect.n > 0)!;
  const ends = [top.significant && `"${top.move}" gains most`, bottom.significant && `"${bottom.move}" loses most`];
  const average = ends.filter(Boolean).join(' and ');
  return `No move is shown to dominate.${average && ` On average, ${average}.`}`;
}

export function moveBlocks(run: RunDocument): Block[] {
  const points = pointsOf(run);
  const columns = ['move', right('offered'), right('taken'), right('effect'), right(intervalTitle(run.confidence))];
  const tables = points.map(({ moves, where }) => {
    const shown = shownOf(moves);
    const rows = shown.map(({ move, offered, taken, effect, better, worse, verdict }): Cell[] => {
      const { value, interval } = formatEstimate(effect, { signed: true });
      const sides = effect.n > 0 ? [better, worse].map((count) => formatPercent(count / effect.n, 0)) : ['', ''];
      const estimate = effect.n > 0 ? [value, interval] : ['', 'not compared'];
      return [
        move,
        formatFixed(offered),
        formatPercent(taken / offered),
        ...estimate,
        ...sides,
        verdict ? VERDICTS[verdict] : '',
      ];
    });
    const [doubted, ...more] = shown.filter(({ effect }) => effect.doubt);
    return [
      block.heading(`Moves${where}`),
      where && block.text(verdictText(moves)),
      block.table([...columns, optional(right('better')), optional(right('worse')), ''], rows),
      shown.length < moves.length &&
        block.text(`The JSON and CSV have all ${formatCount(moves.length, 'kind')}.`, 'quiet'),
      !!doubted &&
        block.text(
          `${DOUBT_MARK} The effect of "${doubted.move}" is in doubt${more.length > 0 ? `, with ${more.length} more` : ''}. ${doubted.effect.doubt}`,
          'warning',
        ),
    ];
  });
  const others = run.results.length > points.length ? ' The JSON and CSV have the moves of every point.' : '';
  return block.all(tables, points.length > 0 && block.text(MEANING + others, 'quiet'));
}

export function moveFigures(run: RunDocument): FigureGroup {
  const figures = pointsOf(run).flatMap(({ moves, where }): Figure | [] => {
    const compared = shownOf(moves).filter(({ effect }) => effect.n > 0);
    const rows = compared.map(({ move, effect, verdict }) => ({
      ...estimateRow(move, effect, false, true),
      ...(verdict && { color: COLORS[VERDICTS[verdict].tone] }),
    }));
    const named = Object.entries(VERDICTS).filter(([verdict]) => compared.some((it) => it.verdict === verdict));
    if (rows.length === 0) return [];
    return {
      title: `Moves${where}`,
      caption: `What each adds to the player's payoff, compared with another legal move, with the ${intervalTitle(run.confidence)}`,
      legend: named.map(([, { text, tone }]) => ({ label: text, color: COLORS[tone], shape: 'dot' })),
      chart: { shape: 'dot', rows, format: numberTick, origin: 0 },
    };
  });
  return { figures };
}
