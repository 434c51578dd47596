import { matchesFilter } from '../../sim/core/input/matches-filter.ts';
import { describeEnvironment } from '../../sim/host/installation.ts';
import type { Findings } from './child/inspect.ts';
import { type ComparePlan, planOf } from './compare-options.ts';
import type { ComparedCase, Comparison } from './documents.ts';
import { instructions } from './measure/instructions.ts';
import type { Measurement, Two } from './measure/measurement.ts';
import { inspectCase } from './measure/start-case.ts';
import { time } from './measure/time.ts';
import { type CompareOptions, type Measure, selectCases } from './options.ts';
import { profileCase } from './profile.ts';
import { CONFIDENCE, lastVerdictOf } from './statistics/judge.ts';
import { type SideCase, type Sides, withSides } from './suites/sides.ts';
import { decide, throwUnlessAccepted } from './verdict.ts';

interface Match {
  pair: Two<SideCase>;
  findings: Two<Findings>;
}

export async function compareBench(options: CompareOptions<Measure>): Promise<Comparison> {
  const plan = planOf(options ?? {});
  const measurement = { time, instructions }[plan.measure];
  await measurement.checkMachine?.();
  return withSides(plan, (sides) => compareSides(sides, plan, measurement));
}

async function compareSides(sides: Sides, plan: ComparePlan, measurement: Measurement): Promise<Comparison> {
  const { threshold, seconds, strict, prepare, profileFolder, settings, measure, suite, suiteFiles } = plan;
  const { matches, added, removed, broken, unshared } = await matchCases(sides, plan);
  const pairs = matches.map(({ pair }) => pair);
  const gate = { threshold, budgetSeconds: seconds, cases: pairs.length };
  const measured = await measurement.compare(pairs, gate, { ...settings, onProgress: plan.onProgress });
  const cases: ComparedCase[] = [];
  for (const [index, judged] of measured.entries()) {
    const { pair, findings } = matches[index]!;
    const [base, head] = findings;
    cases.push({
      ...judged,
      verdict: lastVerdictOf(judged),
      bytesPerCall: { base: base.bytesPerCall, head: head.bytesPerCall },
      ...(head.looksEmpty && { looksEmpty: true }),
      ...(pair[0].digest !== undefined && pair[0].digest === pair[1].digest && { identical: true }),
      ...(profileFolder !== undefined && (await profileCase(pair, profileFolder, sides.realPath, settings))),
    });
  }
  const { accept } = sides;
  const { file: _, files: __, ...given } = plan.given;
  return {
    format: 1,
    kind: 'compare',
    ...sides.described,
    ...given,
    ...(!plan.mergeBase && { mergeBase: false }),
    prepare,
    ...(measure === 'instructions' && { measure }),
    ...(suite === 'head' && { suite }),
    suiteFiles,
    profileFolder,
    threshold,
    seconds,
    strict,
    confidence: CONFIDENCE,
    accept,
    ...decide({ cases, missed: [...removed, ...broken], accept, strict }),
    cases,
    added,
    removed,
    broken,
    unshared,
    timing: { wallSeconds: (performance.now() - plan.startMs) / 1000 },
    environment: describeEnvironment(),
  };
}

/** Pairs cases by name, and tries each before any is measured: one that throws must not get through the gate. */
async function matchCases(sides: Sides, { filter, settings }: ComparePlan) {
  // For its refusal of a filter that matches nothing. A file that does not load may hold any name.
  if (sides.broken.length === 0) selectCases([...sides.head, ...sides.base], filter);
  const byName = (cases: SideCase[]) =>
    new Map(cases.filter(({ name }) => matchesFilter(name, filter)).map((info) => [info.name, info]));
  const [head, base, borrowed] = [byName(sides.head), byName(sides.base), byName(sides.borrowed)];
  const [matches, added, unshared, broken]: [Match[], string[], string[], string[]] = [[], [], [], [...sides.broken]];

  async function findTwin(name: string): Promise<[SideCase, Findings] | undefined> {
    for (const twin of [borrowed.get(name), base.get(name)].filter((twin) => twin !== undefined)) {
      try {
        return [twin, await inspectCase(twin, settings)];
      } catch (error) {
        if (twin === base.get(name)) throwUnlessAccepted(error, name, sides.accept);
        sides.explain(error);
      }
    }
    return undefined;
  }
  for (const [name, info] of head) {
    const [ours, theirs] = await Promise.allSettled([inspectCase(info, settings), findTwin(name)]);
    if (ours.status === 'rejected') throw ours.reason;
    if (theirs.status === 'rejected') throw theirs.reason;
    if (!theirs.value) {
      (base.has(name) ? broken : added).push(name);
      continue;
    }
    const [twin, findings] = theirs.value;
    matches.push({ pair: [twin, info], findings: [findings, ours.value] });
    if (sides.shared.has(info) && twin === base.get(name)) unshared.push(name);
  }
  return { matches, added, removed: [...base.keys()].filter((name) => !head.has(name)), broken, unshared };
}
