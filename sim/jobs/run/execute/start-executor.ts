import type { Plan } from '../plan/plan.ts';
import type { Executor, Job } from './job.ts';
import { startLocalExecutor } from './local-executor.ts';

export function jobOf(plan: Plan, seed: string, rows: boolean): Job {
  return { seed, version: plan.version, points: plan.points, files: plan.files, rows, ratios: plan.ratios };
}

export async function startExecutor(plan: Plan, job: Job, notice = (_message: string) => {}): Promise<Executor> {
  if (!plan.redis) return startLocalExecutor(plan, job, plan.workers);
  const { startRedisExecutor } = await import('../../../host/redis/redis-executor.ts');
  return startRedisExecutor(plan.redis, plan, job, notice);
}
