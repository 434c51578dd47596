import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError, messageOf, RunError } from '../../core/input/errors.ts';
import type { RedisAddress } from './address.ts';
import { PREFIX } from './keys.ts';
import { isCluster, isForbidden, isLasting, isPassing, redisFailure, SEE_PERMISSIONS } from './refusals.ts';

const CONNECT_SECONDS = 4;
const RECONNECT_MS = 250;
// A server that is frozen or cut off closes nothing. This is longer than any command blocks, which is 10 s in BullMQ.
const MOST_SILENCE_MS = 15_000;

const PROBE_LIFE_SECONDS = 5;

// Our commands, and those in BullMQ's scripts, each with a number of arguments that it accepts. Redis checks that number
// and the user's rights before it reads them, so the arguments themselves can be nonsense.
const COMMANDS_BY_ARGUMENTS = {
  1: 'exists get hgetall hlen incr llen scan scard smembers zcard zpopmin',
  2: 'blpop bzpopmin eval evalsha expire hdel hexists hget hmget lpos lpush rpoplpush rpush sadd srem zscore',
  3: 'hincrby hmset hset lrange lrem xtrim zadd zrange zrangebyscore',
  4: 'xadd',
};

/** bullmq and ioredis are optional, so nothing else imports more than their types. */
export async function loadRedisLibraries(): Promise<{
  Queue: typeof Queue;
  Worker: typeof Worker;
  Redis: typeof Redis;
}> {
  try {
    const [{ Queue, Worker }, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]);
    return { Queue, Worker, Redis };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new InputError(
      'Redis needs two optional packages. Install them beside shufflekit: npm install bullmq ioredis',
    );
  }
}

/** The options that all of BullMQ's objects share. Its version check would need INFO, which many users are denied. */
export function queueOptions(connection: Redis) {
  return { connection, prefix: PREFIX, skipVersionCheck: true };
}

/** A checked connection, or an error within seconds. Once made, it reconnects by itself and holds commands meanwhile. */
export async function connect({ label, options }: RedisAddress): Promise<Redis> {
  const { Redis } = await loadRedisLibraries();
  const redis = new Redis({
    ...options,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    disconnectTimeout: 100,
    socketTimeout: MOST_SILENCE_MS,
    // This check too would need INFO.
    enableReadyCheck: false,
  });
  // Outages are noticed through `status`; without a listener the library would print each failed attempt.
  redis.on('error', () => {});
  const timeout = AbortSignal.timeout(CONNECT_SECONDS * 1000);
  try {
    await once(redis, 'ready', { signal: timeout });
    await Promise.race([checkServer(redis, label), once(timeout, 'abort')]);
    timeout.throwIfAborted();
    return redis;
  } catch (error) {
    redis.disconnect();
    const cause = timeout.aborted
      ? `no answer in ${CONNECT_SECONDS} s`
      : messageOf(error) || (error as NodeJS.ErrnoException).code;
    const wasReached = error instanceof RunError || isLasting(error);
    const message = wasReached ? redisFailure(label, error).message : `cannot reach Redis at ${label}: ${cause}`;
    // A server may quote a command that it does not know, arguments and all.
    const mayQuote = options.password && !(error instanceof RunError);
    throw new RunError(mayQuote ? message.replaceAll(options.password!, '***') : message);
  }
}

/** Waits for `work`, but not for ever: with Redis down, a command never settles. */
export async function atMost(seconds: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise((resolve) => {
    timer = setTimeout(resolve, seconds * 1000);
  });
  await Promise.race([work.catch(() => {}), timeout]);
  clearTimeout(timer);
}

/** Refuses a cluster, a server that cannot be written to, and a user who may not run all that a run needs. */
async function checkServer(redis: Redis, label: string): Promise<void> {
  const key = `${PREFIX}:probe-${randomBytes(8).toString('hex')}`;
  const probes = [
    ['set', key, '', 'EX', String(PROBE_LIFE_SECONDS)],
    ...Object.entries(COMMANDS_BY_ARGUMENTS).flatMap(([count, names]) =>
      names.split(' ').map((name) => [name, ...Array<string>(Number(count)).fill(key)]),
    ),
    ['del', key],
    // The tags put these keys in two slots, which a cluster refuses even if it has only one node.
    ['unlink', key, `${key}{a}`, `${key}{b}`],
  ];
  const errors = await Promise.all(
    probes.map(([name, ...words]) =>
      redis.call(name!, words).then(
        () => undefined,
        (error: Error) => error,
      ),
    ),
  );
  const clusterError = errors.find(isCluster);
  if (clusterError) throw redisFailure(label, clusterError);
  const [writeError] = errors;
  if (writeError && !isPassing(writeError)) throw redisFailure(label, writeError);
  const forbidden = probes.filter((_, index) => isForbidden(errors[index])).map(([name]) => name!.toUpperCase());
  if (forbidden.length > 0) {
    throw new RunError(
      `Redis at ${label} does not let this user run ${forbidden.sort().join(', ')}; ${SEE_PERMISSIONS}`,
    );
  }
}
