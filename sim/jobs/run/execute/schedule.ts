import { nextMilestone } from '../stop/milestones.ts';
import type { Chunk, ChunkResult, Executor } from './job.ts';

export interface Schedule extends Chunk {
  milestones: readonly number[];
  /** Chunks are whole blocks wherever a milestone allows. */
  blockTrials: number;
  mostChunkTrials: number;
  /** A wide sweep needs longer chunks, since each carries a summary of every point. */
  leastChunkSeconds: number;
  /** For a caller that knows the pace already. Default: 1. */
  firstChunkTrials?: number;
  /** Completes a chunk before it is handed out. */
  fill?(chunk: Chunk): Chunk;
}

// A column counts in 32 bits; pairs and rows hold every trial of a chunk in memory.
export const MOST_CHUNK_TRIALS = { plain: 2 ** 30, paired: 2 ** 17, rows: 2 ** 13 };
const MOST_GROWTH = 4;
// While one chunk is slow, the others may run this many windows ahead before their results pile up.
const MOST_WINDOWS_AHEAD = 16;

/**
 * Keeps the executor busy and yields the results in trial order, until the end or an abort. Chunks are sized by how
 * long the last ones took: summaries merge exactly, so where a chunk ends cannot change a result.
 */
export async function* computeInOrder(
  executor: Executor,
  schedule: Schedule,
  signal: AbortSignal,
): AsyncGenerator<[Chunk, ChunkResult]> {
  const { end, blockTrials } = schedule;
  const targetSeconds = Math.max(executor.chunkSeconds, schedule.leastChunkSeconds);
  // Even the shortest chunk of a wide sweep is costly to hold and to merge, so fewer may wait and they grow faster.
  const width = targetSeconds / executor.chunkSeconds;
  const mostQueued = (): number => Math.max((MOST_WINDOWS_AHEAD / width) * executor.window(), executor.workers() + 1);
  const queue: { chunk: Chunk; result?: ChunkResult }[] = [];
  let next = schedule.start;
  let size = schedule.firstChunkTrials ?? 1;
  let running = 0;
  let failure: { error: unknown } | undefined;
  let wake = (): void => {};
  const onAbort = (): void => wake();

  function launch(): void {
    // Towards the end chunks shrink, so that the workers finish together.
    const fairShare = Math.max((end - next) / executor.window(), size / 8);
    const blocks = Math.ceil(Math.min(size, fairShare, schedule.mostChunkTrials) / blockTrials);
    const blockEnd = (Math.floor(next / blockTrials) + blocks) * blockTrials;
    const milestone = schedule.milestones.length > 0 ? nextMilestone(schedule.milestones, next) : end;
    const range = { start: next, end: Math.min(blockEnd, milestone, end) };
    const chunk = schedule.fill?.(range) ?? range;
    const entry: (typeof queue)[number] = { chunk };
    queue.push(entry);
    next = chunk.end;
    running++;
    executor
      .execute(chunk)
      .then((result) => {
        entry.result = result;
        if ('seconds' in result) resize(chunk.end - chunk.start, result.seconds);
      })
      .catch((error) => {
        failure ??= { error };
      })
      .finally(() => {
        running--;
        wake();
      });
  }

  function resize(trials: number, seconds: number): void {
    // A chunk that a milestone cut short says little about the rate, unless it was slow even so.
    if (trials < size / 2 && seconds < targetSeconds) return;
    size = Math.max(1, trials * Math.min(targetSeconds / seconds, MOST_GROWTH * width));
  }

  signal.addEventListener('abort', onAbort);
  try {
    while (!signal.aborted && (next < end || queue.length > 0)) {
      if (failure) throw failure.error;
      while (next < end && running < executor.window() && queue.length < mostQueued()) launch();
      const { chunk, result } = queue[0]!;
      if (result) {
        queue.shift();
        yield [chunk, result];
      } else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    signal.removeEventListener('abort', onAbort);
  }
}
