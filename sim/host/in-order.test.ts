import { expect, test } from 'vitest';
import { inOrder } from './in-order.ts';

async function repliesOf(flow, signal) {
  const replies = [];
  for await (const [, reply] of inOrder(flow, signal)) replies.push(reply);
  return replies;
}

/** Later tasks tend to end sooner. */
async function slowly(task) {
  for (let tick = 0; tick < 200 - task.charCodeAt(task.length - 1); tick++) await null;
  return task;
}

test.each([1, 2, 7])('follow-ups come depth first, with %i under way at most', async (window) => {
  const tasks = ['a', 'z'];
  let [running, most] = [0, 0];
  const replies = await repliesOf({
    next: () => tasks.shift(),
    run(task) {
      most = Math.max(most, ++running);
      return slowly(task).finally(() => running--);
    },
    window: () => window,
    followUps: (task) => (task.length < 3 && task[0] === 'a' ? [`${task}a`, `${task}z`] : []),
  });
  expect(replies).toEqual(['a', 'aa', 'aaa', 'aaz', 'az', 'aza', 'azz', 'z']);
  expect(most).toBeLessThanOrEqual(window);
});

test('the earliest failure is thrown, not the quickest', async () => {
  const tasks = ['a', 'z'];
  const run = (task) => slowly(task).then(() => Promise.reject(new Error(task)));
  await expect(repliesOf({ next: () => tasks.shift(), run, window: () => 2 })).rejects.toThrow(/^a$/);
});

test('an abort ends the wait for a task that never ends, behind which only so many pile up', async () => {
  let begun = 0;
  const run = (task) => (task === 0 ? new Promise(() => {}) : Promise.resolve(task));
  const flow = { next: () => begun++, run, window: () => 2, mostAhead: () => 5 };
  expect([await repliesOf(flow, AbortSignal.timeout(20)), begun]).toEqual([[], 5]);
});
