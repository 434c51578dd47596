import type { RunDocument } from '../../sim/core/documents/run.ts';
import { DOUBT_MARK, formatEstimate, intervalTitle } from '../../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatList, formatPercent } from '../../sim/core/text/numbers.ts';
import type { TournamentDocument } from '../../sim/jobs/tournament/document.ts';
import { COLORS, estimateRow, type Figure, numberTick, percentTick } from '../charts/figure.ts';
import { hasCommand, modelCommand, replayCommandFor, settingsOf, settingWords } from '../commands/run-commands.ts';
import { confidenceFlag } from '../commands/shell-command.ts';
import { type Kind, modelFacts, type Picture, tableOf } from '../kind.ts';
import * as block from '../render/block.ts';
import { verbatimHtml } from '../render/html/blocks.ts';
import { html } from '../render/html/markup.ts';
import { playerHtml } from '../render/html/player.ts';
import { type Block, type Cell, type Outline, optional, quiet, right } from '../render/outline.ts';
import { expectationBlocks, invariantBlocks, targetBlocks } from './run/blocks/checks.ts';
import { settingBlocks, workText } from './run/outline.ts';
import { NOT_REPEATABLE } from './run/warnings.ts';

type Tournament = TournamentDocument;
type Score = Tournament['seats'][number]['score'];

const MOST_LISTED_MATCHUPS = 10;
const MOST_NAMED_COLUMNS = 3;

export const tournament: Kind<Tournament> = {
  outline: tournamentOutline,
  pictures: tournamentPictures,
  warnings: ({ repeatable }) => (repeatable === false ? [NOT_REPEATABLE] : []),
  table({ ratings, matchups, seats, doubt }) {
    const rows: Record<string, unknown>[] = [
      ...ratings.map(({ bot, rating, low, high }) => ({ figure: 'rating', bot, mean: rating, low, high, doubt })),
      ...matchups.map(({ bots: [bot, against], score, ...it }) => ({
        figure: 'matchup',
        bot,
        against,
        ...score,
        ...it,
      })),
      ...seats.map(({ score, ...it }) => ({ figure: 'seat', ...score, ...it })),
    ];
    return tableOf(rows, ['figure', 'bot', 'against', 'seat', 'mean', 'low', 'high', 'significant', 'doubt']);
  },
  provenance(document) {
    const { params, changed, bots, trials, seed, confidence } = document;
    const setup = { ...document, model: document.modelFile ?? '', settings: settingsOf(params, changed) };
    const words = [{ bots: bots.join(), trials, seed }, ...settingWords(setup), confidenceFlag(confidence)];
    return {
      facts: modelFacts(document),
      params,
      varied: { names: ['bot', 'seats'], text: '(each in turn)' },
      commands: trials > 0 && hasCommand(asRun(document)) ? [modelCommand('tournament', setup, words)] : [],
    };
  },
};

/** For the blocks and commands that it shares with a run. With `seats`, that run's trials are their plays. */
function asRun(document: Tournament, seats: string[] = [], violations = document.violations): RunDocument {
  const seating = seats.length > 1 ? { seats } : seats.length > 0 && { bot: seats[0] };
  const metrics = Object.fromEntries(document.expectations.map((it) => [it.metric, { ...it, type: 'proportion' }]));
  const results = [{ params: { ...document.params, ...seating }, trials: document.trials, metrics, violations }];
  return { ...document, results, swept: Object.keys(seating) } as unknown as RunDocument;
}

const scoreText = (score: Score) => formatEstimate(score, { percent: true });
const ratingEstimate = ({ rating, low, high }: Tournament['ratings'][number], doubt: string | undefined) => ({
  mean: rating,
  low,
  high,
  doubt,
});

/** Every matchup from both sides, in the order of the ratings. */
function matrixOf({ ratings, matchups }: Tournament) {
  const rest = (share: number | null) => (share === null ? null : 1 - share);
  return ratings.map(({ bot }) =>
    ratings.map(({ bot: other }) => {
      const matchup = matchups.find(({ bots }) => bot !== other && bots.includes(bot) && bots.includes(other));
      if (!matchup || matchup.bots[0] === bot) return matchup;
      const { mean, low, high, doubt } = matchup.score;
      return { ...matchup, bots: [bot, other], score: { mean: rest(mean), low: rest(high), high: rest(low), doubt } };
    }),
  );
}

function tournamentOutline(document: Tournament): Outline {
  const { model, bots, trials, seed, partial, violations, doubt } = document;
  const run = asRun(document);
  return {
    title: `${model}: a tournament of ${bots.length} bots, ${formatCount(trials, 'deal')}, seed ${seed}${partial ? ' (partial: stopped early)' : ''}`,
    answer: answerOf(document),
    blocks: block.all(
      settingBlocks(document.params, document.changed),
      trials > 0 && [ratingBlocks(document), matchupBlocks(document), seatBlocks(document)],
      trials > 0 && doubt && block.text(`${DOUBT_MARK} Every figure is in doubt. ${doubt}`, 'warning'),
      expectationBlocks(run),
      targetBlocks(run),
      violations.length > 0
        ? violations.map((violation) => invariantBlocks(asRun(document, violation.seats, [violation])))
        : invariantBlocks(run),
      block.text(workText(document.timing), 'quiet'),
    ),
  };
}

function answerOf({ ratings: [first], seats, cycles, violations, doubt }: Tournament): string {
  if (!first) return 'No deal finished.';
  const violated = violations.length > 0 ? 'An invariant was violated. ' : '';
  const score = scoreText(first.score).value;
  if (doubt) return `${violated}${first.bot} scores most, ${score}, but the result is in doubt.`;
  const lead =
    first.tied.length > 0
      ? `The ratings of ${formatList([first.bot, ...first.tied])} cannot be told apart.`
      : `${first.bot} is the strongest, with a score of ${score}.`;
  const [top, bottom] = [-1, 1].map(
    (sign) => seats.filter((it) => it.significant).sort((a, b) => sign * (a.score.mean! - b.score.mean!))[0],
  );
  const seat = top && top.score.mean! > 1 / seats.length ? top : bottom;
  const edge = seat
    ? `Seat ${seat.seat} ${seat.score.mean! > 1 / seats.length ? 'has an edge' : 'is behind'}: it scores ${scoreText(seat.score).value}.`
    : seats.length > 0 && 'No seat is shown to have an edge.';
  return violated + [lead, cycles[0] && `${ringText(cycles[0])}.`, edge].filter(Boolean).join(' ');
}

const ringText = (cycle: string[]): string => [...cycle, cycle[0]].join(' beats ');

function ratingBlocks({ ratings, cycles, confidence, doubt }: Tournament): Block[] {
  const hasTies = !doubt && ratings.some(({ tied }) => tied.length > 0);
  const rows = ratings.map((it): Cell[] => {
    const { value, interval } = formatEstimate(ratingEstimate(it, doubt), { signed: true });
    const isAll = it.tied.length > 2 && it.tied.length === ratings.length - 1;
    return [it.bot, value, interval, scoreText(it.score).value, isAll ? 'any' : it.tied.join(', ')];
  });
  const columns = ['bot', right('rating'), right(intervalTitle(confidence)), optional(right('score'))];
  const extremes = ratings.flatMap(({ bot, score: { mean } }) =>
    mean === 1 ? `${bot} won every play` : mean === 0 ? `${bot} lost every play` : [],
  );
  return block.all(
    block.table([...columns, hasTies && { title: 'cannot be told from', wrap: true }], rows),
    block.texts(
      [
        'Ratings are Elo points from the average: 100 more means a score of 64%. A score is the share of the wins, and a draw is shared.',
        extremes.length > 0 &&
          `${formatList(extremes)}, so the true gap may be any amount wider than the ratings show.`,
      ],
      'quiet',
    ),
    block.texts(
      cycles.map((cycle) => `${ringText(cycle)}. No rating can show that, so go by the matchups.`),
      'warning',
    ),
  );
}

const ALLOWANCE =
  'Each interval stands alone. "Ahead" allows for all the matchups compared, so it asks more than that an interval misses 50%.';

/** A few are listed with their intervals, and many are a matrix. */
function matchupBlocks(document: Tournament): Block[] {
  const { ratings, matchups, confidence, doubt } = document;
  const matrix = matrixOf(document);
  if (matchups.length <= MOST_LISTED_MATCHUPS) {
    const listed = matrix.flatMap((row, place) => row.slice(place + 1).filter((it) => it !== undefined));
    const rows = listed.map(({ bots, score, significant }): Cell[] => {
      const { value, interval } = scoreText(score);
      return [
        ...bots,
        value,
        interval,
        significant ? bots[Number(score.mean! < 0.5)]! : quiet(doubt ? '' : 'too close'),
      ];
    });
    const isNarrow = listed.some(({ score, significant }) => !significant && (score.low! > 0.5 || score.high! < 0.5));
    return block.all(
      block.table(['bot', 'against', right('score'), right(intervalTitle(confidence)), 'ahead'], rows),
      isNarrow && !doubt && block.text(ALLOWANCE, 'quiet'),
    );
  }
  const rows = matrix.map((row, place) => [
    `${place + 1} ${ratings[place]!.bot}`,
    ...row.map((it): Cell => {
      const text = it ? formatFixed(100 * it.score.mean!) : '';
      return it?.significant ? { text, tone: it.score.mean! > 0.5 ? 'good' : 'bad' } : quiet(text && `(${text})`);
    }),
  ]);
  return [
    block.table(['score in % against', ...ratings.map((_, place) => right(String(place + 1)))], rows),
    block.text('A score in brackets cannot be told from 50%. The JSON and CSV have the intervals.', 'quiet'),
  ];
}

function seatBlocks({ seats, confidence }: Tournament): Block[] {
  const rows = seats.map(({ seat, score, significant }): Cell[] => {
    const { value, interval } = scoreText(score);
    return [String(seat), value, interval, significant ? (score.mean! > 1 / seats.length ? 'ahead' : 'behind') : ''];
  });
  return rows.length > 0 ? [block.table(['seat', right('score'), right(intervalTitle(confidence)), ''], rows)] : [];
}

function tournamentPictures(document: Tournament): Picture[] {
  const { ratings, matchups, seats, confidence, doubt } = document;
  if (ratings.length === 0) return [];
  // A narrow page has no room to name many columns.
  const numbers = ratings.length > MOST_NAMED_COLUMNS && ratings.map((_, place) => String(place + 1));
  const bots = ratings.map(({ bot }, place) => (numbers ? `${numbers[place]} ${bot}` : bot));
  const cells = matrixOf(document).flatMap((row, place) =>
    row.flatMap((it, column) => (it ? { column, row: bots.length - 1 - place, value: it.score.mean! } : [])),
  );
  const rated = ratings.map((it) => estimateRow(it.bot, ratingEstimate(it, doubt), false, true));
  const bySeat = seats.map(({ seat, score }) => estimateRow(`seat ${seat}`, score, true));
  const figures: Figure[] = [
    {
      title: 'Ratings',
      caption: `Elo points from the average, with the ${intervalTitle(confidence)}`,
      chart: { shape: 'dot', rows: rated, format: numberTick, origin: 0 },
    },
    {
      title: 'Seats',
      caption: `Share of the wins, with the ${intervalTitle(confidence)}`,
      legend: [{ label: `an even share, ${formatPercent(1 / seats.length)}`, color: COLORS.quiet, shape: 'tick' }],
      chart: { shape: 'dot', rows: bySeat, format: percentTick, origin: 1 / seats.length },
    },
    {
      title: 'Matchups',
      caption: `The score of each row's bot against each column's${doubt ? ', all in doubt' : ''}`,
      wide: true,
      chart: {
        shape: 'heat',
        cells,
        x: { label: 'against', values: numbers || bots },
        y: { label: 'bot', values: bots.toReversed() },
        percent: true,
      },
    },
  ];
  const takes = matchups.flatMap(({ bots: [one, other], replay }, index) => {
    if (!replay) return [];
    const run = asRun(document, replay.seats);
    const who = replay.seats.map((bot, seat) => `${bot} in seat ${seat}`);
    const command = hasCommand(run) && verbatimHtml([`${replayCommandFor(run, 0, 0)} --out replay.html`]);
    const player = replay.film && playerHtml(replay.film, `Replay of ${one} against ${other}`);
    return html`<details class="take" ${index === 0 && 'open'}><summary>${one} against ${other}</summary><p>Deal 0, with ${formatList(who)}.</p>${player}${command}</details>`;
  });
  const shown = figures.filter(({ title }) => title !== 'Seats' || seats.length > 0);
  return [{ figures: shown }, ...(takes.length > 0 ? [html`<h3>A replay of each pairing</h3>${takes}`] : [])];
}
