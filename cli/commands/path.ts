import { levelsOutline, levelsWarnings } from '../../reports/kinds/levels.ts';
import { pathOutline, pathWarnings } from '../../reports/kinds/path/kind.ts';
import { InputError } from '../../sim/core/input/errors.ts';
import { checkLevels, EVERY_LEVEL } from '../../sim/engines/path/jobs/check-levels.ts';
import { findPaths } from '../../sim/engines/path/jobs/find-paths.ts';
import { LEVELS_OPTIONS, PATH_OPTIONS } from '../../sim/engines/path/jobs/options.ts';
import { defineCommand } from '../command.ts';
import { failCheck, warn } from '../exit.ts';
import { emit } from '../output.ts';
import { withProgress } from '../progress.ts';

export const path = defineCommand({
  description:
    'Find shortest paths on a map, check that every spawn of your levels has a route, or check a .scen file.',
  examples: [
    'shufflekit path examples/maps/crypt.txt --from 1,1 --to 38,14',
    'shufflekit path examples/maps/crypt.txt --from 1,1 --body-size 2 --partial',
    'shufflekit path examples/maps/depot.tmx examples/maps/cellars.ldtk --check --level "*"',
    'shufflekit path examples/maps/yard.map --scen examples/maps/yard.map.scen --algorithm jps',
  ],
  options: { ...PATH_OPTIONS, ...LEVELS_OPTIONS },
  async run({ files, ...options }, output) {
    if (files.length > 1 || options.level === EVERY_LEVEL) {
      if (options.scenarioFile !== undefined) throw new InputError('--scen is for one map');
      const document = await withProgress('levels', (control) =>
        checkLevels({ check: false, ...options, files, ...control }),
      );
      warn(levelsWarnings(document));
      await emit(document, levelsOutline, output);
      if (document.failures > 0) failCheck();
    } else {
      const document = await withProgress('queries', (control) =>
        findPaths({ ...options, file: files[0]!, ...control }),
      );
      warn(pathWarnings(document));
      await emit(document, pathOutline, output);
      if (document.mismatches > 0 || document.failures) failCheck();
    }
  },
});
