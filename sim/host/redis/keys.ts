// Each run has a BullMQ queue of its own, and all its keys share one prefix. So a worker joins only the runs it can
// serve, runs share the workers evenly, and cleaning up after one cannot touch another.
import type { Redis } from 'ioredis';

export const PREFIX = 'shufflekit';
/** The set of the ids of the runs under way. */
export const RUNS_KEY = `${PREFIX}:runs`;
/** Every key expires this long after its last renewal, so an abandoned run leaves nothing. */
export const KEY_LIFE_SECONDS = 60;

// The keys that BullMQ makes for a queue without delays, priorities or rate limits.
const QUEUE_KEYS = ['meta', 'id', 'wait', 'active', 'marker', 'events', 'stalled', 'completed', 'failed'];

export class RunKeys {
  readonly runId: string;
  /** The run's announcement. The run lives as long as this key does. */
  readonly announcement: string;
  /** A hash in which each worker says how many threads it brings, or why it refuses. */
  readonly members: string;
  /** A list of finished chunks. */
  readonly results: string;

  constructor(runId: string) {
    this.runId = runId;
    this.announcement = this.of('announcement');
    this.members = this.of('members');
    this.results = this.of('results');
  }

  of(name: string): string {
    return `${PREFIX}:${this.runId}:${name}`;
  }

  /** Both sides call this, because BullMQ makes its keys without an expiry, and again whenever a list has run empty. */
  async renew(redis: Redis, jobIds: Iterable<string> = []): Promise<void> {
    const pipeline = redis.pipeline();
    for (const name of [...QUEUE_KEYS, 'members', 'results', ...jobIds])
      pipeline.expire(this.of(name), KEY_LIFE_SECONDS);
    await pipeline.exec();
  }

  /** Runs a write only while the run lives, so that a late worker leaves no key behind. */
  async writeIfAlive(redis: Redis, command: 'RPUSH' | 'HSET', key: string, ...values: string[]): Promise<void> {
    const script = `if redis.call('EXISTS', KEYS[1]) == 1 then
      redis.call('${command}', KEYS[2], unpack(ARGV))
      redis.call('EXPIRE', KEYS[2], ${KEY_LIFE_SECONDS})
    end`;
    await redis.eval(script, 2, this.announcement, key, ...values);
  }

  async deleteAll(redis: Redis): Promise<void> {
    for await (const keys of redis.scanStream({ match: this.of('*'), count: 1000 })) {
      if (keys.length > 0) await redis.unlink(keys);
    }
  }
}
