import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { parseAmount } from '../../sim/core/input/amount.ts';
import { parseQueryFile } from '../../sim/engines/path/maps/formats/query-file.ts';
import { createGrid } from '../../sim/engines/path/maps/grid.ts';
import { parseMap } from '../../sim/engines/path/maps/parse-map.ts';
import { computeRanks } from '../../sim/engines/poker/cards/parse-cards.ts';
import { parseRange } from '../../sim/engines/poker/equity/ranges/range.ts';
import { parseSituation } from '../../sim/engines/poker/equity/situation.ts';
import { pokerValue } from '../../sim/engines/poker/evaluate/hand-value.ts';
import { judgeLines } from '../../sim/engines/poker/evaluate/showdown-file.ts';
import { parseRules } from '../../sim/engines/poker/variants/rules.ts';
import { rpg } from '../../sim/engines/rpg/model.ts';
import { readExperiment } from '../../sim/jobs/run/plan/experiment.ts';
import { resolvePoints } from '../../sim/jobs/run/plan/resolve-points.ts';
import { parseExpectation } from '../../sim/jobs/run/stop/expectations.ts';
import { defineProps } from '../define-props.ts';
import { isRefused } from './ensure.ts';

// What trips readers up: separators, signs, numbers out of range, invisible characters and the names of built-ins.
const TROUBLE = [
  ...' \n\r\t,;:.-+=*&#%"\'()[]{}0\0\ufeff\ud800',
  ...['..', '-1', '1e999', '4097', 'NaN', 'null', 'İ', 'ſ', '😀', '__proto__', 'constructor'],
];

/** Any text at all, but mostly one of `samples` with a few slips in it, which gets past a reader's first check. */
function anyTextLike(...samples: string[]): fc.Arbitrary<string> {
  const words = samples.flatMap((sample) => sample.split(/[\s,]+/));
  const piece = fc.oneof(fc.constant(''), fc.constantFrom(...TROUBLE), fc.constantFrom(...words));
  const slips = fc.array(fc.tuple(fc.noBias(fc.nat(999)), fc.nat(4), piece), { maxLength: 5 });
  const damaged = fc.tuple(fc.constantFrom(...samples), slips).map(([sample, slips]) =>
    slips.reduce((text, [place, removed, added]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + added + text.slice(at + removed);
    }, sample),
  );
  return fc.oneof(
    { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
    { weight: 2, arbitrary: fc.string({ unit: piece }) },
    { weight: 7, arbitrary: damaged },
  );
}

const HANDS = ['h4 s4 c6 s6 c4', 'AsKs [Q♦, 10d] X', 'AhKh vs QsQd on 2c7d9hTsJs\n2c 3c 4c 5c joker', '2,Jh'];
const RANGES = ['QQ+,99-22,AKs', 'A5s-A2s, AQo+ JTo:0.25', 'AcQc vs T8o+:50% on 2c7d9h'];
const MAPS = ['P.#\n.#Z\n...', 'type octile\nheight 2\nwidth 3\nmap\n.@.\n..T'];
const QUERY_FILES = ['version 1\n0\ta.map\t8\t8\t1\t2\t3\t4\t2.83\n1 a.map 8 8 0 0 7 7 9.9'];
const OPTIONS = ['1,000', '1e6', '2.5M', '1..9:2,[20]', 'won>=0.4', 'spell.cost', '{"level": 3}', `"1..3", '2'`];
const EXPERIMENTS = [
  'model: rpg\ntrials: 1M\nseed: 007\nparams: &a\n  player: { level: 3 }\nsweep:\n  revives: [0, 1]\nexpect: won>=0.4',
  'model: rpg\nset: &a { revives: &b 1 }\nsweep: { <<: *a }\ntrials: *b',
  '```\n// a comment\nmodel: rpg\ndescription: |\n  // text\nsweep:\n  revives: ["0..1", 002]\n```',
  '{"model": "rpg", "params": {"revives": 2}, "out": ["a.json"], "targetError": {"won": 0.01}}',
];

/** Each reader must give a value or our own input error: anything else reaches a user as a crash. */
function readsOrRefuses(samples: string[], ...readers: ((text: string) => unknown)[]) {
  return fc.property(anyTextLike(...samples), (text) => {
    for (const read of readers) isRefused(() => read(text));
  });
}

function readAsExperiment(text: string): void {
  const folder = mkdtempSync(join(tmpdir(), 'shufflekit-'));
  try {
    writeFileSync(join(folder, 'experiment.yaml'), text);
    const { params, sweep, origin } = readExperiment(join(folder, 'experiment.yaml')).options;
    resolvePoints(rpg, params, sweep, origin);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const readerProperties = defineProps({
  'readers: any text as cards gives a value or an input error': readsOrRefuses(
    HANDS,
    (text) => pokerValue(text),
    (text) => pokerValue('Ah Kh Qh Jh 9c', text, { deck: 'short' }),
    (text) => judgeLines(text, parseRules(), 'holdem'),
    computeRanks,
  ),
  'readers: any text as ranges gives a value or an input error': readsOrRefuses(
    RANGES,
    (text) => parseRange(text),
    (text) => parseSituation({ players: text }),
  ),
  'readers: any text as a map or its queries gives a value or an input error': readsOrRefuses(
    [...MAPS, ...QUERY_FILES],
    parseMap,
    (text) => parseQueryFile(text, createGrid(8, 8)),
  ),
  'readers: any text as an option gives a value or an input error': readsOrRefuses(
    OPTIONS,
    (text) => parseAmount('trials', text, 1, 1e12),
    (text) => resolvePoints(rpg, { [text]: '1' }),
    (text) => resolvePoints(rpg, { player: text }),
    (text) => resolvePoints(rpg, {}, { revives: text }),
    parseExpectation,
  ),
  'readers: any text as an experiment gives a value or an input error': readsOrRefuses(EXPERIMENTS, readAsExperiment),
});
