// The one way to load a kernel. The build inlines each as base64, so this needs no file and also works in a browser.

import { bytesOfBase64 } from './text/base64.ts';

const PAGE_BYTES = 0x1_0000;

/** A kernel's functions, with its exported constants as plain numbers. */
export type Kernel<Exports> = Exports & { memory: WebAssembly.Memory };

const modules = new Map<string, WebAssembly.Module>();

/** A fresh instance with memory of its own, so that nothing is left over from an earlier calculation. */
export function loadKernel<Exports>(wasmBase64: string, imports?: WebAssembly.Imports): Kernel<Exports> {
  const module = modules.get(wasmBase64) ?? new WebAssembly.Module(bytesOfBase64(wasmBase64));
  modules.set(wasmBase64, module);
  const exported = Object.entries(new WebAssembly.Instance(module, imports).exports);
  const kernel = Object.fromEntries(
    exported.map(([name, item]) => [name, item instanceof WebAssembly.Global ? item.value : item]),
  ) as Kernel<Exports>;
  reserveMemory(kernel, PAGE_BYTES);
  return kernel;
}

/** Grows the memory to at least this size, which empties any view of it made before. */
export function reserveMemory({ memory }: Kernel<unknown>, bytes: number): void {
  if (bytes > memory.buffer.byteLength) memory.grow(Math.ceil((bytes - memory.buffer.byteLength) / PAGE_BYTES));
}
