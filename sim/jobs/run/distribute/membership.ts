import { randomBytes } from 'node:crypto';
import type { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { quote } from '../../../core/input/errors.ts';
import { asToday } from '../../../core/model/versions.ts';
import { BUILT_IN_NAMES } from '../../../engines/built-in-models.ts';
import { PACKAGE_VERSION } from '../../../host/installation.ts';
import type { Pool } from '../../../host/pool.ts';
import { atMost, queueOptions } from '../../../host/redis/connect.ts';
import type { RunKeys } from '../../../host/redis/keys.ts';
import { isReply } from '../../../host/redis/refusals.ts';
import type { Job } from '../execute/job.ts';
import { type ChunkWorkers, computeOn } from '../execute/start-executor.ts';
import { type LoadedModel, loadModel, type ModelSource } from '../plan/load-model.ts';
import { announcementSchema, chunkId, chunkSchema, type Member, readMessage, replySchema } from './messages.ts';

// Computing happens in the pool, so this thread always renews its locks in time and they can be short. The defaults
// would wait a minute for a killed worker, and fail a chunk after two.
const RECOVERY = {
  lockDuration: 4000,
  lockRenewTime: 1000,
  stalledInterval: 1000,
  maxStalledCount: 5,
  runRetryDelay: 500,
};

export interface Site {
  redis: Redis;
  pool: Pool;
  threads: number;
  Worker: typeof Worker;
  /** Told when Redis turns down a command of the queue's. */
  onRefusal(error: Error): void;
}

/** This worker's part in one run. */
export class Membership {
  chunks = 0;
  readonly #site: Site;
  readonly #keys: RunKeys;
  readonly #id = randomBytes(8).toString('hex');
  readonly #member: Member;
  readonly #abandon = new AbortController();
  /** Absent when this worker has refused the run, or takes no more of it. */
  #job: ChunkWorkers | undefined;
  #worker: Worker | undefined;

  constructor(site: Site, keys: RunKeys, admission: Admission) {
    this.#site = site;
    this.#keys = keys;
    if ('refusal' in admission) {
      this.#member = { threads: 0, beat: 0, refusal: admission.refusal };
      return;
    }
    this.#member = { threads: site.threads, beat: 0 };
    this.#job = site.pool.workersFor({ source: admission.source, job: admission.job });
  }

  /** Shows the coordinator that this worker lives. Once Redis has accepted that, it takes chunks. */
  async beat(): Promise<void> {
    const { redis } = this.#site;
    this.#member.beat++;
    await this.#keys.writeIfAlive(redis, 'HSET', this.#keys.members, this.#id, JSON.stringify(this.#member));
    if (this.#job) this.#worker ??= this.#takeChunks(this.#job);
  }

  /** Takes no more chunks, and waits for those it has. */
  async finish(): Promise<void> {
    this.#job = undefined;
    await this.#worker?.pause();
  }

  async leave(): Promise<void> {
    const { redis } = this.#site;
    this.#job = undefined;
    const closing = this.#worker?.close(true);
    this.#abandon.abort();
    if (closing) await atMost(1, closing);
    await atMost(1, Promise.all([this.#keys.renew(redis), redis.hdel(this.#keys.members, this.#id)]));
  }

  #takeChunks(job: ChunkWorkers): Worker {
    const { redis, threads, Worker, onRefusal } = this.#site;
    // One chunk more than the threads, so that none of them waits for the network.
    const options = { ...queueOptions(redis), concurrency: threads + 1, drainDelay: 1, ...RECOVERY };
    const worker = new Worker(this.#keys.runId, ({ data }) => this.#compute(job, data), options);
    const onError = (error: Error) => {
      // A lost lock or a vanished job is routine here: the coordinator queues again whatever it still lacks.
      if (!isReply(error) || this.#worker !== worker) return;
      // BullMQ would repeat the command without a pause, so it is stopped until the next beat.
      this.#worker = undefined;
      worker.close(true).catch(() => {});
      onRefusal(error);
    };
    return worker.on('error', onError).on('failed', (_job, error) => onError(error));
  }

  async #compute(job: ChunkWorkers, data: unknown): Promise<void> {
    const { redis } = this.#site;
    const chunk = chunkSchema.parse(data);
    const [result] = await Promise.all([computeOn(job, chunk, this.#abandon.signal), this.#keys.renew(redis)]);
    const reply = replySchema.encode({ chunkId: chunkId(chunk), result } as Parameters<typeof replySchema.encode>[0]);
    await this.#keys.writeIfAlive(redis, 'RPUSH', this.#keys.results, JSON.stringify(reply));
    this.chunks++;
  }
}

type Admission = { model: string; source: ModelSource; job: Job } | { refusal: string };

/**
 * Decides whether this worker serves an announced run. The announcement only picks among the models that the worker
 * already has: nothing in it is run as code or opened as a path.
 */
export async function admit(text: string, ownFiles: LoadedModel[]): Promise<Admission> {
  const announcement = readMessage(announcementSchema, text);
  if (!announcement) return { refusal: `its shufflekit ${PACKAGE_VERSION} cannot read the run's announcement` };
  const { shufflekit, model: name, modelVersion, job } = announcement;
  if (shufflekit !== PACKAGE_VERSION) {
    return { refusal: `it runs shufflekit ${PACKAGE_VERSION}, and the run needs ${quote(shufflekit)}` };
  }
  const builtIn = BUILT_IN_NAMES.includes(name) ? [await loadModel(name)] : [];
  const namesakes = [...ownFiles, ...builtIn].filter(({ model }) => model.name === name);
  if (namesakes.length === 0) return { refusal: `it has no model ${quote(name)}; start it with --model FILE` };
  const match = namesakes.find(({ model, version }) => version === asToday(model, modelVersion));
  if (!match) {
    const versions = namesakes.map(({ version }) => version).join(', ');
    return {
      refusal: `its model ${quote(name)} is version ${versions}, and the run needs ${quote(modelVersion)}; give it the same file`,
    };
  }
  const { model, source } = match;
  for (const params of job.points) {
    const parsed = model.params ? model.params.safeParse(params).data : {};
    if (JSON.stringify(parsed) !== JSON.stringify(params))
      return { refusal: `the parameters do not fit ${quote(name)}` };
    const missing = model.files?.(params, job.files).find((path) => !Object.hasOwn(job.files, path));
    if (missing !== undefined) return { refusal: `the run names the file ${quote(missing)} but did not send its text` };
  }
  return { model: name, source: source!, job };
}
