import { replayCommand } from '../reports/commands/run-commands.ts';
import { breaksBounds } from '../reports/kinds/run/blocks/doubts.ts';
import { runOutline } from '../reports/kinds/run/outline.ts';
import { runWarnings } from '../reports/kinds/run/warnings.ts';
import type { RunDocument } from '../sim/core/documents/run.ts';
import { RunError } from '../sim/core/input/errors.ts';
import { TrialError } from '../sim/jobs/run/execute/trial-error.ts';
import type { RunOptions } from '../sim/jobs/run/options.ts';
import { run } from '../sim/jobs/run/run.ts';
import { despiteUnwritten, failCheck, notify } from './exit.ts';
import { emit, type OutputOptions } from './output.ts';
import { withProgress } from './progress.ts';

/** Runs a model with progress, and sets the exit status. */
export async function runModel(options: RunOptions & { model: string }, film = true): Promise<RunDocument> {
  try {
    const document = await withProgress(options.exact ? 'paths' : 'trials', (control) =>
      despiteUnwritten(run({ ...options, ...control, onNotice: notify }, { film })),
    );
    const violated = document.results.some(
      ({ violations, metrics }) => violations.length > 0 || Object.values(metrics).some(breaksBounds),
    );
    const isUnearned = document.repeatable === false && document.invariants.length > 0;
    if (violated || isUnearned || document.expectations.some(({ verdict }) => verdict !== 'passed')) failCheck();
    return document;
  } catch (error) {
    throw withReplayCommand(error, options.model);
  }
}

export function withReplayCommand(error: unknown, model: string): unknown {
  if (!(error instanceof TrialError)) return error;
  return new RunError(error.message, [...error.frames, `replay it: ${replayCommand({ ...error, model })}`]);
}

export async function emitRun(document: RunDocument, output: OutputOptions): Promise<void> {
  await emit(document, runOutline, output);
  for (const warning of runWarnings(document)) notify(`warning: ${warning}`);
}
