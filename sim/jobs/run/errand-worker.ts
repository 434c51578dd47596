// The entry point of the thread that runs errands.
import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { parentPort } from 'node:worker_threads';
import { messageOf } from '../../core/input/errors.ts';
import type { Word } from '../../host/apart.ts';
import { doErrand, type Errand } from './errands.ts';
import { importModel, type ModelSource } from './plan/load-model.ts';

// Standard output is for results. Whoever replays a trial to read its log must not get that of others.
const consoles = {
  usual: new Console(process.stderr),
  mute: new Console(new Writable({ write: (_, __, done) => done() })),
};

const post = (word: Word): void => parentPort!.postMessage(word);

// Without an errand, it only loads the model.
parentPort!.on('message', async ({ source, errand }: { source: ModelSource; errand?: Errand }) => {
  post('begun');
  globalThis.console = errand?.name === 'recall' ? consoles.mute : consoles.usual;
  try {
    const model = await importModel(source);
    post({ reply: errand && (await doErrand(model, errand)) });
  } catch (error) {
    post({ failure: messageOf(error) });
  }
});
