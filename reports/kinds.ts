// The registry of kinds.

import { flatParams } from '../sim/core/parameters/list.ts';
import { settingText } from '../sim/core/parameters/text.ts';
import { formatCount } from '../sim/core/text/numbers.ts';
import type { Fact, Kind } from './kind.ts';
import { audit } from './kinds/audit.ts';
import { bench } from './kinds/bench.ts';
import { compare } from './kinds/compare.ts';
import { count } from './kinds/count.ts';
import type { DemoDocument } from './kinds/demo.ts';
import { difference } from './kinds/difference.ts';
import { equity } from './kinds/equity/kind.ts';
import { hand } from './kinds/hand.ts';
import { history } from './kinds/history.ts';
import { levels } from './kinds/levels.ts';
import { path } from './kinds/path/kind.ts';
import { paytable } from './kinds/paytable.ts';
import { props } from './kinds/props/kind.ts';
import { replay } from './kinds/replay.ts';
import { run } from './kinds/run/kind.ts';
import { sensitivity } from './kinds/sensitivity.ts';
import { tournament } from './kinds/tournament.ts';
import { tune } from './kinds/tune.ts';
import type { Outline } from './render/outline.ts';

/** Under the name in the `kind` field of their documents. */
const KINDS = {
  audit,
  bench,
  compare,
  count,
  difference,
  equity,
  hand,
  history,
  levels,
  path,
  paytable,
  props,
  replay,
  run,
  sensitivity,
  tournament,
  tune,
};

/** A document about one thing, which is what the renderers know. */
export type Result = Parameters<(typeof KINDS)[keyof typeof KINDS]['outline']>[0];

/** What any command prints with `--json`. Its `kind` tells which. */
export type Document = Result | DemoDocument;

export function kindOf({ kind }: Result): Kind<Result> {
  return (KINDS as Record<string, Kind<Result>>)[kind]!;
}

/** The results to show. The tour is reported as the results that it holds. */
export function resultsIn(documents: Document[]): Result[] {
  return documents.flatMap<Result>((document) =>
    document.kind === 'demo' ? [document.runs, document.proof ?? [], document.search ?? []].flat() : document,
  );
}

export function outlineOf(result: Result): Outline {
  const outline = kindOf(result).outline(result);
  return { ...outline, title: result.title ?? outline.title };
}

export function warningsOf(result: Result): string[] {
  return kindOf(result).warnings?.(result) ?? [];
}

export function provenanceOf(result: Result): { facts: Fact[]; params: Fact[]; commands: string[] } {
  const { facts = [], params = {}, varied, commands = [] } = kindOf(result).provenance?.(result) ?? {};
  const { shufflekit, node, platform, cpu, cores, date } = result.environment;
  const shown = (name: string, value: unknown) =>
    varied?.names.includes(name) ? varied.text : settingText(value) || '(none)';
  return {
    facts: [
      ...facts,
      ['Versions', `shufflekit ${shufflekit}, Node ${node}`],
      ['Machine', `${cpu}, ${formatCount(cores, 'core')}, ${platform}`],
      ['Date', (new Date(date).toJSON() ?? date).replace(/T(\d\d:\d\d).*Z$/, ' $1 UTC')],
    ],
    params: flatParams(params).map(([name, value]) => [name, shown(name, value)]),
    commands,
  };
}
