// shufflekit props examples/inventory.props.ts
import { anyActions, anyCharacter, defineProps, fc } from 'shufflekit/props';
import { castSpell } from 'shufflekit/rpg';

const STACK_SIZE = 64;

/** The code under test: tops up the stacks that have room, then starts new ones. */
function addItems(stacks: readonly number[], count: number): number[] {
  let left = count;
  const take = (room: number) => {
    const taken = Math.min(room, left);
    left -= taken;
    return taken;
  };
  const result = stacks.map((stack) => stack + take(STACK_SIZE - stack));
  while (left > 0) result.push(take(STACK_SIZE));
  return result;
}

const total = (stacks: readonly number[]) => stacks.reduce((sum, stack) => sum + stack, 0);
const anyStacks = fc.array(fc.integer({ min: 1, max: STACK_SIZE }));

export default defineProps({
  'no item is lost or made': fc.property(anyStacks, fc.nat(500), (stacks, count) => {
    return total(addItems(stacks, count)) === total(stacks) + count;
  }),

  'no stack is empty or overfull': fc.property(anyStacks, fc.nat(500), (stacks, count) => {
    return addItems(stacks, count).every((stack) => stack >= 1 && stack <= STACK_SIZE);
  }),

  'casting never gains mana': fc.property(anyCharacter(), anyActions(), (character, actions) => {
    const costs = actions.flatMap((action) => (action.type === 'cast' ? [action.cost] : []));
    const after = costs.reduce((player, cost) => castSpell(player, cost).player, character);
    return (after.mana ?? 0) <= (character.mana ?? 0);
  }),
});
