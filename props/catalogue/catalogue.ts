import type { Property } from '../define-props.ts';
import { combatProperties, movementProperties } from './arena.ts';
import { auditProperties } from './audit.ts';
import { gameProperties } from './games.ts';
import { levelProperties } from './levels.ts';
import { pathProperties } from './paths.ts';
import { paytableProperties } from './paytables.ts';
import { equityProperties } from './poker-equity.ts';
import { dealProperties, handProperties } from './poker-hands.ts';
import { readerProperties } from './readers.ts';
import { rpgProperties } from './rpg.ts';
import { runnerProperties } from './runner.ts';

/** The invariants of shufflekit's own engines, in the form of any user's property file. */
export default {
  ...rpgProperties,
  ...pathProperties,
  ...levelProperties,
  ...movementProperties,
  ...combatProperties,
  ...handProperties,
  ...dealProperties,
  ...equityProperties,
  ...paytableProperties,
  ...auditProperties,
  ...runnerProperties,
  ...gameProperties,
  ...readerProperties,
} as Record<string, Property>;
