// What an error from Redis means: wait, or give up and say why.
import { messageOf, RunError } from '../../core/input/errors.ts';

export const SEE_PERMISSIONS = "the permissions that it needs are in shufflekit's docs/many-machines.md";

/** The server's own answer, as opposed to a broken connection or a complaint of BullMQ's. */
export function isReply(error: unknown): boolean {
  return error instanceof Error && error.name === 'ReplyError';
}

const replyLike = (pattern: RegExp) => (error: unknown) => isReply(error) && pattern.test(messageOf(error));

/** A server that has just restarted is loading its data, and will answer soon. */
export const isPassing = replyLike(/^(LOADING|UNBLOCKED)/);
export const isCluster = replyLike(/^(CROSSSLOT|MOVED|CLUSTERDOWN)|in cluster mode/);
/** Denied to this user, directly or inside a script, or switched off for all. */
export const isForbidden = replyLike(/^NOPERM|no permissions|user executing the script|unknown (redis )?command/i);
const isLockedOut = replyLike(/^(NOAUTH|WRONGPASS)/);

/** Trying again cannot help: somebody must change the server or the URL. */
export function isLasting(error: unknown): boolean {
  return isCluster(error) || isForbidden(error) || isLockedOut(error);
}

export function redisFailure(label: string, error: unknown): RunError {
  if (error instanceof RunError) return error;
  const redis = `Redis at ${label}`;
  const message = messageOf(error);
  if (isCluster(error)) return new RunError(`${redis} is a cluster, and shufflekit needs a standalone server`);
  if (isForbidden(error)) return new RunError(`${redis} refused this user (${message}); ${SEE_PERMISSIONS}`);
  if (message.startsWith('NOAUTH')) {
    return new RunError(`${redis} needs a password; put it before the host in the URL, as :password@`);
  }
  return new RunError(`${redis} failed: ${message}`);
}
