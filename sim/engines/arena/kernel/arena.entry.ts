export { countOverlaps } from './audit';
export { animate, copyBody, listBodies, placeBody, zombieAt } from './bodies';
export { look } from './senses';
export { keepNodes, nodeX, nodeY } from './swarm/route';
export { playTicks } from './tick';
export { slide } from './walls/collision';
export { sizeLevel, studyWalls, wallsAddress } from './walls/level';
export { rayLength } from './walls/walls';
