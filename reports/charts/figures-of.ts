import type { RunDocument } from '../../sim/documents/run.ts';
import { type ByKind, type Document, forKind } from '../kinds.ts';
import { benchFigures, compareFigures, historyFigures } from './bench-figures.ts';
import { differenceFigures } from './difference-figures.ts';
import type { FigureGroup } from './figure.ts';
import { pointFigures } from './point-figures.ts';
import { countFigures } from './poker-figures.ts';
import { sweepFigures } from './sweep-figures.ts';
import { timingFigures } from './timing-figures.ts';

const none = () => [];

const FIGURES: ByKind<FigureGroup[]> = {
  run: runFigures,
  replay: none,
  difference: differenceFigures,
  hand: none,
  count: countFigures,
  path: none,
  props: none,
  bench: benchFigures,
  compare: compareFigures,
  history: historyFigures,
};

export function figuresOf(document: Document): FigureGroup[] {
  return forKind(FIGURES, document);
}

function runFigures(document: RunDocument): FigureGroup[] {
  return [document.results.length > 1 ? sweepFigures(document) : pointFigures(document), timingFigures(document)];
}
