// What both sides need of the server, asked of it before any work.
import { randomBytes } from 'node:crypto';
import type { Redis } from 'ioredis';
import { RunError } from '../../core/input/errors.ts';
import { PREFIX } from './keys.ts';
import { isCluster, isForbidden, isPassing, redisFailure, SEE_PERMISSIONS } from './refusals.ts';

const PROBE_LIFE_SECONDS = 5;

// Our commands, and those in BullMQ's scripts, each with a number of arguments that it accepts. Redis checks that number
// and the user's rights before it reads them, so the arguments themselves can be nonsense.
const COMMANDS_BY_ARGUMENTS = {
  1: 'exists get hgetall hlen incr llen scan scard smembers zcard zpopmin',
  2: 'blpop bzpopmin eval evalsha expire hdel hexists hget hmget lpos lpush rpoplpush rpush sadd srem zscore',
  3: 'hincrby hmset hset lrange lrem xtrim zadd zrange zrangebyscore',
  4: 'xadd',
};

/** Refuses a cluster, a server that cannot be written to, and a user who may not run all that a run needs. */
export async function checkServer(redis: Redis, label: string): Promise<void> {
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
