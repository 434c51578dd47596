import { once } from 'node:events';
import type { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError, messageOf, RunError } from '../../input/errors.ts';
import type { RedisAddress } from './address.ts';

const CONNECT_SECONDS = 4;
const RECONNECT_MS = 250;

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

/** A ready connection, or an error within seconds. Once made, it reconnects by itself and holds commands meanwhile. */
export async function connect({ label, options }: RedisAddress): Promise<Redis> {
  const { Redis } = await loadRedisLibraries();
  const redis = new Redis({
    ...options,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    disconnectTimeout: 100,
  });
  // Outages are noticed through `status`; without a listener the library would print each failed attempt.
  redis.on('error', () => {});
  const timeout = AbortSignal.timeout(CONNECT_SECONDS * 1000);
  try {
    await once(redis, 'ready', { signal: timeout });
    return redis;
  } catch (error) {
    redis.disconnect();
    if (messageOf(error).startsWith('NOAUTH')) {
      throw new RunError(`Redis at ${label} needs a password; put it before the host in the URL, as :password@`);
    }
    const cause = timeout.aborted
      ? `no answer in ${CONNECT_SECONDS} s`
      : messageOf(error) || (error as NodeJS.ErrnoException).code;
    // A server may quote a command that it does not know, arguments and all.
    throw new RunError(
      `cannot reach Redis at ${label}: ${options.password ? cause?.replaceAll(options.password, '***') : cause}`,
    );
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
