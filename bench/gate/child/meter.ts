import { pathToFileURL } from 'node:url';
import { builtFile } from '../../../sim/host/installation.ts';
import type { BenchCase } from '../define-bench.ts';
import type { Batch } from './batch.ts';

/** Starts to measure something. What it returns stops, and gives the amount. */
export type Meter = () => () => number;

const BATCH_URL = pathToFileURL(builtFile('bench/gate/child/batch.js')).href;

let copies = 0;

export async function freshBatch(benchCase: BenchCase, state: unknown): Promise<Batch> {
  const { batchOf }: typeof import('./batch.ts') = await import(`${BATCH_URL}?copy=${copies++}`);
  return batchOf(benchCase, state);
}

/** What some calls come to on a meter, which stands still while a call is being prepared. */
export async function metered(batch: Batch, calls: number, meter: Meter): Promise<number> {
  const [stretches, callsEach] = batch.prepareCall ? [calls, 1] : [1, calls];
  let total = 0;
  for (let stretch = 0; stretch < stretches; stretch++) {
    if (batch.prepareCall) await batch.prepareCall();
    const stop = meter();
    if (batch.isAsync) await batch.run(callsEach);
    else batch.run(callsEach);
    total += stop();
  }
  return total;
}

// Under a name of its own, since many benchmarks call `gc` wherever there is one.
const COLLECTOR = '__shufflekitCollectGarbage';

export const EXPOSE_COLLECTOR = `--expose-gc-as=${COLLECTOR}`;

/** In a process that was started with `EXPOSE_COLLECTOR`. */
export function collectGarbage(heap: 'young' | 'whole'): void {
  Reflect.get(globalThis, COLLECTOR)(...(heap === 'young' ? [{ type: 'minor' }] : []));
}
