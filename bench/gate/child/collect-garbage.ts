// Under a name of its own, since many benchmarks call `gc` wherever there is one.
const COLLECTOR = '__shufflekitCollectGarbage';

export const EXPOSE_COLLECTOR = `--expose-gc-as=${COLLECTOR}`;

/** In a process that was started with `EXPOSE_COLLECTOR`. */
export function collectGarbage(heap: 'young' | 'whole'): void {
  Reflect.get(globalThis, COLLECTOR)(...(heap === 'young' ? [{ type: 'minor' }] : []));
}
