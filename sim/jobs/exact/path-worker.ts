// The entry point of a pool thread.
import { Console } from 'node:console';
import { workerData } from 'node:worker_threads';
import { importModel } from '../run/plan/load-model.ts';
import { type DoTask, taskDoer } from './path-tasks.ts';

globalThis.console = new Console(process.stderr);

const { source, job } = workerData.data;
let ready: Promise<DoTask> | undefined;

const doTask: DoTask = async (task) => {
  ready ??= importModel(source).then((model) => taskDoer(model, job));
  return (await ready)(task);
};
export default doTask;
