import type { RunDocument } from '../../sim/documents/run.ts';
import type { FeaturedTrial } from '../featured-trial.ts';
import { type ByKind, forKind, type Result } from '../kinds.ts';
import { isArena, withKnownMaps } from '../stored-arena.ts';
import { arenaFigures } from './arena-figures.ts';
import { benchFigures, compareFigures, historyFigures } from './bench-figures.ts';
import { differenceFigures } from './difference-figures.ts';
import type { FigureGroup } from './figure.ts';
import { pathFigures } from './path-figures.ts';
import { pointFigures } from './point-figures.ts';
import { countFigures, equityFigures } from './poker-figures.ts';
import { sweepFigures } from './sweep-figures.ts';
import { timingFigures } from './timing-figures.ts';

const none = () => [];

export function figuresOf(document: Result, featured: FeaturedTrial | undefined): FigureGroup[] {
  const figures: ByKind<FigureGroup[]> = {
    run: (run) => [...outcomeFigures(run, featured), timingFigures(run)],
    replay: none,
    difference: differenceFigures,
    hand: none,
    count: countFigures,
    equity: equityFigures,
    path: pathFigures,
    props: none,
    bench: benchFigures,
    compare: compareFigures,
    history: historyFigures,
  };
  return forKind(figures, document);
}

function outcomeFigures(run: RunDocument, featured: FeaturedTrial | undefined): FigureGroup[] {
  if (isArena(run)) return arenaFigures(withKnownMaps(run), featured);
  return [run.results.length > 1 ? sweepFigures(run) : pointFigures(run)];
}
