// piscina `require`s a worker's file, and Node aborts the whole process when a thread is ended in the middle of
// requiring an ES module. Threads are ended at any moment here, so the worker is imported instead; piscina awaits it.
module.exports = import('./worker.ts').then((worker) => worker.default);
