// A LÖVE game, played without a window under wasmoon (npm install wasmoon). A step is a tenth of a second.
//   shufflekit run examples/lua/catch.ts --trials 100 --sweep bot=random,chaser
import { readFileSync } from 'node:fs';
import { defineGame, type Shape } from 'shufflekit';
import { LuaFactory } from 'wasmoon';

const source = readFileSync(new URL('main.lua', import.meta.url), 'utf8');
const factory = new LuaFactory();

export default defineGame({
  name: 'catch',
  defaultTrials: 200,
  async start(_, random) {
    const lua = await factory.createEngine();
    const state = { lua, held: 'none', shapes: [] as Shape[] };
    // As much of LÖVE as the game uses. Its luck is the trial's.
    lua.doStringSync('love = { math = {}, keyboard = {}, graphics = {} }');
    lua.global.set('host', {
      random: (min: number, max: number) => random.int(min, max),
      isDown: (key: string) => key === state.held,
      rectangle: (_: string, x: number, y: number, width: number, height: number) =>
        state.shapes.push({ type: 'rect', x, y, width, height }),
      circle: (_: string, x: number, y: number, radius: number) => state.shapes.push({ type: 'circle', x, y, radius }),
    });
    lua.doStringSync(`
      love.math.random, love.keyboard.isDown = host.random, host.isDown
      love.graphics.rectangle, love.graphics.circle = host.rectangle, host.circle
      ${source}
      love.load()
      update, draw = love.update, love.draw`);
    return state;
  },
  moves: () => ['none', 'left', 'right'],
  step(state, key) {
    state.held = key;
    state.lua.global.call('update', 0.1);
  },
  close: ({ lua }) => lua.global.close(),
  isOver: ({ lua }) => lua.global.get('lives') <= 0,
  invariants: { 'the paddle stays on screen': ({ lua }) => Math.abs(lua.global.get('paddle') - 160) <= 140 },
  observe: ({ lua }) => ({ score: lua.global.get('score'), lives: lua.global.get('lives') }),
  outcome: ({ lua }) => ({ score: lua.global.get('score') }),
  draw(state) {
    state.lua.global.call('draw');
    return state.shapes.splice(0);
  },
  bots: {
    chaser({ lua }) {
      const gap = lua.global.get('coin').x - lua.global.get('paddle');
      return gap > 10 ? 'right' : gap < -10 ? 'left' : 'none';
    },
  },
});
