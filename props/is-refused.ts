import { InputError } from '../sim/core/input/errors.ts';

/** Whether `attempt` raises our own input error. Any other error is a bug, and passes through. */
export function isRefused(attempt: () => unknown): boolean {
  try {
    attempt();
    return false;
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}
