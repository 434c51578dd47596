// The coordinator's side. Redis is only a mailbox: this process alone knows which chunks are owed. It takes the first
// answer to each and queues again whatever Redis has lost, so a chunk counts once whoever dies.

import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError, RunError } from '../../../core/input/errors.ts';
import { PACKAGE_VERSION } from '../../../host/installation.ts';
import type { RedisAddress } from '../../../host/redis/address.ts';
import { atMost, connect, loadRedisLibraries, queueOptions } from '../../../host/redis/connect.ts';
import { KEY_LIFE_SECONDS, RUNS_KEY, RunKeys } from '../../../host/redis/keys.ts';
import { isLasting, isPassing, isReply, redisFailure } from '../../../host/redis/refusals.ts';
import type { Chunk, ChunkResult, Executor, Job } from '../execute/job.ts';
import type { LoadedModel } from '../plan/load-model.ts';
import { type Announcement, chunkId, memberSchema, readMessage, replySchema } from './messages.ts';

const SILENT_SECONDS = 5;
const WAIT_NOTICE_SECONDS = 1.5;
const ONLY_REFUSALS_SECONDS = 5;

/** What the coordinator knows of its workers. Times are in seconds, on the coordinator's clock. */
class Roster {
  threads = 0;
  readonly #beats = new Map<string, { beat: number; seconds: number }>();
  readonly #refusals = new Map<string, number>();
  readonly #notice: (message: string) => void;
  #emptySince: number | undefined;
  #everServed = false;
  #waiting = false;

  constructor(notice: (message: string) => void) {
    this.#notice = notice;
  }

  /** Takes in the members hash. Throws when the only workers there are have refused the run. */
  update(members: Record<string, string>, seconds: number): void {
    this.threads = 0;
    for (const [id, text] of Object.entries(members)) {
      const member = readMessage(memberSchema, text);
      if (!member) continue;
      if (this.#beats.get(id)?.beat !== member.beat) this.#beats.set(id, { beat: member.beat, seconds });
      if (seconds - this.#beats.get(id)!.seconds < SILENT_SECONDS) this.threads += member.threads;
      if (member.refusal === undefined || this.#refusals.has(member.refusal)) continue;
      this.#refusals.set(member.refusal, seconds);
      this.#notice(`A worker cannot serve this run: ${member.refusal}.`);
    }
    this.#everServed ||= this.threads > 0;
    this.#emptySince = this.threads > 0 ? undefined : (this.#emptySince ?? seconds);

    const [refusal] = this.#refusals;
    if (refusal && !this.#everServed && seconds - refusal[1] > ONLY_REFUSALS_SECONDS) {
      throw new RunError(`no worker can serve this run: ${refusal[0]}`);
    }
    const waiting = this.#emptySince !== undefined && seconds - this.#emptySince > WAIT_NOTICE_SECONDS;
    if (waiting && !this.#waiting)
      this.#notice('The run is waiting for workers. Start some with: shufflekit worker --redis URL');
    if (!waiting && this.#waiting) this.#notice('A worker has joined.');
    this.#waiting = waiting;
  }
}

const TICK_MS = 250;
const MOST_OUTAGE_SECONDS = 60;
const MOST_LOSSES = 10;
// A job that has gone may only have its answer on the way.
const TICKS_UNTIL_LOST = 4;
const CHUNKS_PER_THREAD = 3;
const MOST_WINDOW = 16_384;
const FAREWELL_SECONDS = 2;

interface Owed {
  chunk: Chunk;
  missingTicks: number;
  losses: number;
  resolve(result: ChunkResult): void;
}

interface Link {
  redis: Redis;
  /** A second connection, which blocks waiting for answers. */
  inbox: Redis;
  queue: Queue;
  keys: RunKeys;
  label: string;
}

type Notice = (message: string) => void;

export async function startRedisExecutor(
  address: RedisAddress,
  loaded: LoadedModel,
  job: Job,
  notice: Notice,
): Promise<Executor> {
  if (!loaded.source)
    throw new InputError('a run through Redis needs a built-in model or a model file, not a model object');
  const { Queue } = await loadRedisLibraries();
  const redis = await connect(address);
  const keys = new RunKeys(`run-${randomBytes(8).toString('hex')}`);
  const queue = new Queue(keys.runId, {
    ...queueOptions(redis),
    streams: { events: { maxLen: 100 } },
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  }).on('error', () => {});
  const link = { redis, inbox: redis.duplicate().on('error', () => {}), queue, keys, label: address.label };
  return new RedisExecutor(
    link,
    { shufflekit: PACKAGE_VERSION, model: loaded.model.name, modelVersion: loaded.version, job },
    notice,
  );
}

class RedisExecutor implements Executor {
  readonly chunkSeconds = 0.25;
  readonly #link: Link;
  readonly #announcement: Announcement;
  readonly #roster: Roster;
  readonly #notice: Notice;
  readonly #owed = new Map<string, Owed>();
  readonly #watchdog: NodeJS.Timeout;
  #failure: RunError | undefined;
  #rejections = new Set<(error: RunError) => void>();
  #outageSeconds = 0;
  #closed = false;

  constructor(link: Link, announcement: Announcement, notice: Notice) {
    this.#link = link;
    this.#announcement = announcement;
    this.#notice = notice;
    this.#roster = new Roster(notice);
    this.#watchdog = setInterval(() => this.#watchConnection(), TICK_MS);
    link.redis.on('error', (error) => isLasting(error) && this.#fail(error));
    this.#repeat(() => this.#receive());
    this.#repeat(() => this.#tend().then(() => sleep(TICK_MS, undefined, { ref: false })));
  }

  workers(): number {
    return Math.max(this.#roster.threads, 1);
  }

  window(): number {
    return Math.min(CHUNKS_PER_THREAD * this.workers(), MOST_WINDOW);
  }

  execute(chunk: Chunk): Promise<ChunkResult> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#rejections.add(reject);
      const settle = (result: ChunkResult): void => {
        this.#rejections.delete(reject);
        resolve(result);
      };
      this.#owed.set(chunkId(chunk), { chunk, missingTicks: 0, losses: 0, resolve: settle });
      this.#enqueue(chunk);
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#watchdog);
    const { redis, inbox, queue } = this.#link;
    inbox.disconnect();
    if (redis.status === 'ready') await atMost(2 * FAREWELL_SECONDS, this.#withdraw());
    await atMost(1, queue.close());
    redis.disconnect();
  }

  async #repeat(step: () => Promise<void>): Promise<void> {
    while (!this.#closed && !this.#failure) {
      try {
        await step();
      } catch (error) {
        if (isPassing(error)) await sleep(TICK_MS);
        else this.#fail(error);
      }
    }
  }

  #fail(error: unknown): void {
    this.#failure ??= redisFailure(this.#link.label, error);
    for (const reject of this.#rejections) reject(this.#failure);
  }

  #enqueue(chunk: Chunk): void {
    const { redis, queue, keys } = this.#link;
    queue
      .add('chunk', chunk, { jobId: chunkId(chunk) })
      .then(() => keys.renew(redis, [chunkId(chunk)]))
      .catch((error) => {
        // If it merely did not reach the queue, the next ticks find it missing.
        if (isReply(error) && !isPassing(error)) this.#fail(error);
      });
  }

  async #receive(): Promise<void> {
    const [, text] = (await this.#link.inbox.blpop(this.#link.keys.results, 1)) ?? [];
    if (text === undefined) return;
    const reply = readMessage(replySchema, text);
    if (!reply) throw new RunError('a worker sent an answer that cannot be read');
    const { result } = reply;
    const owed = this.#owed.get(reply.chunkId);
    if (!owed) return;
    const asked = owed.chunk.visits ?? this.#announcement.job.points;
    if ('summaries' in result && (result.samples ?? result.summaries).length !== asked.length) {
      throw new RunError('a worker sent an answer for another sweep');
    }
    this.#owed.delete(reply.chunkId);
    owed.resolve(result);
  }

  /** Keeps the run announced, counts the workers, and queues lost chunks again. */
  async #tend(): Promise<void> {
    const { redis, keys } = this.#link;
    const announced = await redis.expire(keys.announcement, KEY_LIFE_SECONDS);
    if (this.#closed) return;
    await Promise.all([
      announced || redis.set(keys.announcement, JSON.stringify(this.#announcement), 'EX', KEY_LIFE_SECONDS),
      redis.sadd(RUNS_KEY, keys.runId),
      redis.expire(RUNS_KEY, KEY_LIFE_SECONDS),
      keys.renew(redis),
    ]);
    this.#roster.update(await redis.hgetall(keys.members), performance.now() / 1000);
    const unread = await redis.llen(keys.results);
    await Promise.all(
      [...this.#owed].map(async ([id, owed]) => {
        const queued = await redis.expire(keys.of(id), KEY_LIFE_SECONDS);
        owed.missingTicks = queued || unread > 0 ? 0 : owed.missingTicks + 1;
        if (owed.missingTicks < TICKS_UNTIL_LOST || this.#closed || !this.#owed.has(id)) return;
        if (++owed.losses > MOST_LOSSES) {
          throw new RunError(
            `trials ${owed.chunk.start} to ${owed.chunk.end - 1} were lost ${MOST_LOSSES} times by Redis or the workers`,
          );
        }
        owed.missingTicks = 0;
        this.#enqueue(owed.chunk);
      }),
    );
  }

  #watchConnection(): void {
    const { redis, label } = this.#link;
    const up = redis.status === 'ready';
    if (!up && this.#outageSeconds === 0)
      this.#notice(`Lost Redis at ${label}; trying again for ${MOST_OUTAGE_SECONDS} s.`);
    if (up && this.#outageSeconds > 0) this.#notice('Redis is back.');
    this.#outageSeconds = up ? 0 : this.#outageSeconds + TICK_MS / 1000;
    if (this.#outageSeconds > MOST_OUTAGE_SECONDS)
      this.#fail(new Error(`it has been away for ${MOST_OUTAGE_SECONDS} s`));
  }

  async #withdraw(): Promise<void> {
    const { redis, keys } = this.#link;
    await Promise.all([redis.del(keys.announcement), redis.srem(RUNS_KEY, keys.runId)]);
    // Until a worker has left the queue, BullMQ may write to it again.
    const untilMs = performance.now() + FAREWELL_SECONDS * 1000;
    while (performance.now() < untilMs && (await redis.hlen(keys.members)) > 0) await sleep(TICK_MS / 10);
    await keys.deleteAll(redis);
  }
}
