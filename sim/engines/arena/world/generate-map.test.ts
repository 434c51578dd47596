import { describe, expect, test } from 'vitest';
import { dijkstra } from '../../../../props/catalogue/references/dijkstra.ts';
import { createWorld } from '../index.ts';
import { findRegions, largestRegion } from '../navigation/regions.ts';

const mapOf = (map, trial = 0) => createWorld({ map }, { trial }).map;

describe.each(['scatter', 'rooms', 'caves'])('%s', (generator) => {
  test('makes about the share of wall that was asked for', () => {
    const { walls } = mapOf({ generator, width: 120, height: 100, density: 0.15 });
    expect(walls.reduce((sum, wall) => sum + wall) / walls.length).toBeCloseTo(0.15, 1);
  });

  test('ends, and finds room for everyone, at any size and density', () => {
    for (const [width, height] of [
      [1, 2],
      [2, 1],
      [3, 3],
      [50, 1],
      [17, 9],
    ]) {
      for (const density of [0, 0.5, 0.999]) {
        const world = createWorld({ map: { generator, width, height, density } });
        expect([world.zombies.length, world.outcome().wallOverlaps]).toEqual([20, 0]);
      }
    }
  });
});

test('rooms all connect', () => {
  for (let trial = 0; trial < 50; trial++) {
    const regions = findRegions(mapOf({ generator: 'rooms', density: 0.9 }, trial));
    expect(largestRegion(regions)).toEqual(regions.floor);
  }
});

test('a region is what a plain search can reach', () => {
  for (let trial = 0; trial < 20; trial++) {
    const map = mapOf({ width: 18, height: 14, density: 0.4 }, trial);
    const { labels } = findRegions(map);
    const home = labels[map.player.y * map.width + map.player.x];
    expect([...labels].map((label) => label === home)).toEqual(dijkstra(map, map.player).map(Number.isFinite));
  }
});

test('each trial has its own map, unless map.seed fixes one', () => {
  expect(mapOf({}, 1).walls).not.toEqual(mapOf({}, 2).walls);
  expect(mapOf({ seed: 5 }, 1).walls).toEqual(mapOf({ seed: 5 }, 2).walls);
});
