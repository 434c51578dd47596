import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { builtFile } from '../../../sim/host/installation.ts';

/** Runs `work` while a Redis server on a free loopback port and one worker process are up. */
export async function withRedisWorker<T>(threads: number, work: (url: string) => T | Promise<T>): Promise<T> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  const url = `redis://127.0.0.1:${port}`;
  const children: ChildProcess[] = [];

  function start(command: string, args: string[], ready: RegExp): Promise<void> {
    const child = spawn(command, args);
    children.push(child);
    return new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => ready.test(text) && resolve());
      child.on('error', reject).on('exit', () => reject(new Error(`${command} ended early`)));
    });
  }

  try {
    await start('redis-server', ['--bind', '127.0.0.1', '--port', String(port), '--save', ''], /Ready to accept/i);
    await start(
      process.execPath,
      [builtFile('cli/main.js'), 'worker', '--redis', url, '--workers', String(threads)],
      /Serving/,
    );
    return await work(url);
  } finally {
    for (const child of children) child.kill('SIGKILL');
  }
}
