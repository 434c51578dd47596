import { formatEstimate, intervalTitle } from '../../../sim/core/text/estimates.ts';
import { formatNumber, formatPercent } from '../../../sim/core/text/numbers.ts';
import type { EquityDocument } from '../../../sim/engines/poker/documents.ts';
import { type Figure, type FigureGroup, fitText, percentTick } from '../../charts/figure.ts';
import { rowsChart } from '../../charts/rows-chart.ts';
import { categoryEndings } from './endings.ts';
import { tileChart } from './tile-chart.ts';
import { tileCaption, tilesOf } from './tiles.ts';

const HEADS_UP = 2;
const MOST_TITLE_PX = 280;

export function equityFigures(document: EquityDocument): FigureGroup[] {
  const { players, method, by, confidence = 0.95 } = document;
  const shares = players.map(({ range, equity, low, high }) => {
    return {
      label: range,
      value: equity,
      low,
      high,
      text:
        method === 'exact'
          ? formatPercent(equity, 2)
          : formatEstimate({ mean: equity, low, high }, { percent: true }).value,
    };
  });
  const equities: Figure = {
    title: 'Equity',
    caption: `Share of the pot, ${method === 'exact' ? 'exactly' : `with its ${intervalTitle(confidence)}`}`,
    wide: true,
    plot: rowsChart(shares, { shape: 'bar', format: percentTick, reach: [1] }),
  };
  const breakdowns = players.flatMap((player): Figure[] => {
    const rows = tilesOf(player, by);
    const title = fitText(player.range, MOST_TITLE_PX);
    return rows ? [{ title, caption: tileCaption(rows, document).join(' '), wide: true, plot: tileChart(rows) }] : [];
  });
  const endings = players.length === HEADS_UP ? endingFigures(document) : [];
  return [{ figures: [equities, ...breakdowns, ...endings], replacesDrawing: breakdowns.length > 0 }];
}

function endingFigures(document: EquityDocument): Figure[] {
  return categoryEndings(document).flatMap((endings, pot) => {
    const most = Math.max(...endings.flatMap(({ shares }) => shares));
    return document.players.map(({ range }, player): Figure => {
      const rows = endings.map(({ label, shares }) => {
        return { label, value: shares[player]!, text: `${formatNumber(100 * shares[player]!, 2)}%` };
      });
      const plot = rowsChart(rows, { shape: 'bar', format: percentTick, reach: [most] });
      const caption = `Share of showdowns by the ${pot === 0 ? 'hand' : 'low'} that it ends with`;
      return { title: fitText(range, MOST_TITLE_PX), caption, plot };
    });
  });
}
