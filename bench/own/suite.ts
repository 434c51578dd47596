// shufflekit's own suite. Each case imports its engine in its setup, so that a process loads only what it times.
// After changing the amount of work on purpose: shufflekit bench counts --built-in --baseline bench/counts.json --update

import type { BenchSuite } from '../gate/define-bench.ts';
import { arenaCases } from './cases/arena.ts';
import { equityCases } from './cases/equity.ts';
import { pathCases } from './cases/path.ts';
import { pokerCases } from './cases/poker.ts';
import { runnerCases } from './cases/runner.ts';

const suite: BenchSuite = { ...pokerCases, ...equityCases, ...pathCases, ...arenaCases, ...runnerCases };

export default suite;
