import { inOrder, MOST_WINDOWS_AHEAD } from '../../../host/in-order.ts';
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

/**
 * Keeps the executor busy and yields the results in trial order, until the end or an abort. Chunks are sized by how
 * long the last ones took: summaries merge exactly, so where a chunk ends cannot change a result.
 */
export function computeInOrder(
  executor: Executor,
  schedule: Schedule,
  signal: AbortSignal,
): AsyncGenerator<[Chunk, ChunkResult]> {
  const { end, blockTrials } = schedule;
  const targetSeconds = Math.max(executor.chunkSeconds, schedule.leastChunkSeconds);
  // Even the shortest chunk of a wide sweep is costly to hold and to merge, so fewer may wait and they grow faster.
  const width = targetSeconds / executor.chunkSeconds;
  const mostAhead = (): number => Math.max((MOST_WINDOWS_AHEAD / width) * executor.window(), executor.workers() + 1);
  let next = schedule.start;
  let size = schedule.firstChunkTrials ?? 1;

  function nextChunk(): Chunk | undefined {
    if (next >= end) return undefined;
    // Towards the end chunks shrink, so that the workers finish together.
    const fairShare = Math.max((end - next) / executor.window(), size / 8);
    const blocks = Math.ceil(Math.min(size, fairShare, schedule.mostChunkTrials) / blockTrials);
    const blockEnd = (Math.floor(next / blockTrials) + blocks) * blockTrials;
    const milestone = schedule.milestones.length > 0 ? nextMilestone(schedule.milestones, next) : end;
    const range = { start: next, end: Math.min(blockEnd, milestone, end) };
    const chunk = schedule.fill?.(range) ?? range;
    next = chunk.end;
    return chunk;
  }

  async function run(chunk: Chunk): Promise<ChunkResult> {
    const result = await executor.execute(chunk);
    if ('seconds' in result) resize(chunk.end - chunk.start, result.seconds);
    return result;
  }

  function resize(trials: number, seconds: number): void {
    // A chunk that a milestone cut short says little about the rate, unless it was slow even so.
    if (trials < size / 2 && seconds < targetSeconds) return;
    size = Math.max(1, trials * Math.min(targetSeconds / seconds, MOST_GROWTH * width));
  }

  return inOrder({ next: nextChunk, run, window: () => executor.window(), mostAhead }, signal);
}
