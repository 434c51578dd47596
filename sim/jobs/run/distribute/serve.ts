// A worker's side: watch the announced runs, and join each one that it can serve.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../core/input/errors.ts';
import { workerCount } from '../../../host/pool.ts';
import { parseRedisUrl } from '../../../host/redis/address.ts';
import { connect, loadRedisLibraries } from '../../../host/redis/connect.ts';
import { RUNS_KEY, RunKeys } from '../../../host/redis/keys.ts';
import { isLasting, redisFailure } from '../../../host/redis/refusals.ts';
import { chunkPool } from '../head-start.ts';
import { type LoadedModel, loadModel } from '../plan/load-model.ts';
import { admit, Membership, type Site } from './membership.ts';

const POLL_MS = 200;
// While stopping, chunks are not worth finishing for a server that has been silent for this long.
const MOST_SILENCE_MS = 3000;
const REPEAT_COMPLAINT_MS = 60_000;
const RUN_ID = /^run-[0-9a-f]{16}$/;

export interface ServeOptions {
  redis: string;
  modelFiles: string[];
  workers: number | string | undefined;
  /** Ends the service, once the chunks in hand are finished. */
  signal: AbortSignal;
  log(message: string): void;
}

/** Serves until `signal`, and outlasts any outage. It throws only when Redis refuses it for good. */
export async function serve({ redis: url, modelFiles, workers, signal, log }: ServeOptions): Promise<void> {
  const address = parseRedisUrl(url);
  const threads = workerCount(workers);
  const ownFiles: LoadedModel[] = [];
  for (const path of modelFiles) ownFiles.push(await loadModel(path, { signal }));
  const { Worker } = await loadRedisLibraries();
  const redis = await connect(address);
  const site: Site = { redis, pool: chunkPool(threads), threads, Worker, onRefusal: complain };
  const memberships = new Map<string, Membership>();
  const refused = new AbortController();
  const ending = AbortSignal.any([signal, refused.signal]);
  let stopped = false;
  let polledMs = performance.now();
  const complainedMs = new Map<string, number>();

  function complain(error: unknown): void {
    if (stopped) return;
    const failure = redisFailure(address.label, error);
    if (isLasting(error)) refused.abort(failure);
    else if (performance.now() - (complainedMs.get(failure.message) ?? -Infinity) > REPEAT_COMPLAINT_MS) {
      complainedMs.set(failure.message, performance.now());
      log(failure.message);
    }
  }

  async function join(keys: RunKeys): Promise<void> {
    const text = await redis.get(keys.announcement);
    if (text === null || ending.aborted) return;
    const admission = await admit(text, ownFiles).catch((error) => ({ refusal: messageOf(error) }));
    memberships.set(keys.runId, new Membership(site, keys, admission));
    log(
      'refusal' in admission
        ? `This worker refuses ${keys.runId}: ${admission.refusal}.`
        : `Joined ${keys.runId} (${admission.model}).`,
    );
  }

  async function leave(runId: string, membership: Membership): Promise<void> {
    memberships.delete(runId);
    await membership.leave();
    log(`Left ${runId} after ${membership.chunks} chunks.`);
  }

  async function poll(): Promise<void> {
    const live = new Set<string>();
    for (const runId of (await redis.smembers(RUNS_KEY)).filter((id) => RUN_ID.test(id))) {
      if (await redis.exists(new RunKeys(runId).announcement)) live.add(runId);
      else await redis.srem(RUNS_KEY, runId);
    }
    for (const [runId, membership] of memberships) if (!live.has(runId)) await leave(runId, membership);
    for (const runId of live) {
      if (!memberships.has(runId)) await join(new RunKeys(runId));
      await memberships.get(runId)?.beat();
    }
  }

  const offered = ownFiles.map(({ model, version }) => `, ${model.name} ${version}`).join('');
  log(
    `Serving the built-in models${offered} on ${threads} ${threads === 1 ? 'thread' : 'threads'} through ${address.label}.`,
  );
  // Polling goes on while the last chunks finish, so that an endless one still ends with its run.
  void (async () => {
    for (; !stopped; await sleep(POLL_MS)) {
      await poll().catch(complain);
      polledMs = performance.now();
    }
  })();
  redis.on('error', (error) => isLasting(error) && complain(error));
  redis.on('close', watchOutage);
  function watchOutage(): void {
    if (stopped) return;
    log(`Lost Redis at ${address.label}; trying again.`);
    redis.off('close', watchOutage).once('ready', () => {
      log('Redis is back.');
      redis.on('close', watchOutage);
    });
  }

  async function untilUnreachable(): Promise<void> {
    const answers = () => redis.status === 'ready' && performance.now() - polledMs < MOST_SILENCE_MS;
    while (!stopped && !refused.signal.aborted && answers()) await sleep(POLL_MS);
  }

  if (!ending.aborted) await once(ending, 'abort');
  if (!refused.signal.aborted) {
    log('Stopping once the chunks in hand are finished.');
    const finished = Promise.allSettled([...memberships.values()].map((membership) => membership.finish()));
    await Promise.race([finished, untilUnreachable()]);
  }
  stopped = true;
  await Promise.all([...memberships].map(([runId, membership]) => leave(runId, membership)));
  await site.pool.close();
  redis.disconnect();
  if (!signal.aborted) refused.signal.throwIfAborted();
}
