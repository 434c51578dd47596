// Shows that the checks have teeth: plants each fault, and lists the properties or tests that catch it.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { parseAmount } from '../../dist/.unlinked/sim/core/input/amount.js';
import catalogue from '../../dist/props/catalogue/catalogue.js';
import { GROUPS, plant, ROOT } from './faults.mjs';
import { checkProperties, enterScratchCopy, withFault } from './scratch-copy.mjs';

const hasFailed = ({ status }) => status === 'failed';

function selectGroups(parts) {
  const picks = (part, { filter }, { name }) => `${filter} ${name}`.toLowerCase().includes(part.toLowerCase());
  const unmatched = parts.find((part) => !GROUPS.some((group) => group.faults.some((it) => picks(part, group, it))));
  if (unmatched !== undefined) throw new Error(`no fault has "${unmatched}" in its name`);
  if (parts.length === 0) return GROUPS;
  return keepFaults(GROUPS, (fault, group) => parts.some((part) => picks(part, group, fault)));
}

/** Each fault draws its lot from its own name, so adding a fault changes at most one of the sample. */
function sampleGroups(groups, size, seed) {
  const lot = ({ name }) => createHash('sha256').update(`${seed} ${name}`).digest().readUInt32BE();
  const byLot = groups.flatMap(({ faults }) => faults).sort((a, b) => lot(a) - lot(b));
  return keepFaults(groups, (fault) => byLot.indexOf(fault) < size);
}

function keepFaults(groups, keeps) {
  return groups
    .map((group) => ({ ...group, faults: group.faults.filter((fault) => keeps(fault, group)) }))
    .filter(({ faults }) => faults.length > 0);
}

async function failingProperties(group, fault, seed) {
  const check = () => checkProperties({ ...group, ...fault }, seed);
  return (fault ? await withFault(fault, check) : check()).filter(hasFailed).map(({ name, runs, failure }) => {
    return { name, how: failure.reason === 'falsified' ? `run ${runs}` : failure.reason, message: failure.message };
  });
}

function failingTests({ tests }, fault) {
  const words = [
    'run',
    '--config',
    join(ROOT, 'scripts/mutants/vitest.config.mjs'),
    '--reporter=json',
    '--silent=true',
  ];
  const { stdout, stderr } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', ...words, ...tests], {
    cwd: ROOT,
    env: { ...process.env, FAULT: fault?.name },
    encoding: 'utf8',
  });
  if (!stdout.startsWith('{')) throw new Error(`vitest did not run\n${stderr}`);
  return JSON.parse(stdout).testResults.flatMap(({ name, message, assertionResults }) => {
    // A fault that stops a file from loading has tested nothing, so it must not pass for caught.
    if (assertionResults.length === 0) throw new Error(`${name} ran no test: ${message}`);
    const failed = assertionResults.filter(hasFailed);
    return failed.map(({ fullName, failureMessages }) => ({
      name: fullName,
      how: 'test',
      message: failureMessages[0],
    }));
  });
}

/** For each fault of the group, the names of the properties or tests that fail under it. */
async function tryGroup(group, seed) {
  const failing = (fault) => (group.tests ? failingTests(group, fault) : failingProperties(group, fault, seed));
  const [broken] = await failing();
  if (broken) throw new Error(`"${broken.name}" fails with no fault planted: ${broken.message}`);
  const catches = [];
  for (const fault of group.faults) {
    const catchers = await failing(fault);
    console.log(`${catchers.length > 0 ? 'caught' : 'MISSED'}  ${fault.name} (${plant(fault).file})`);
    for (const { name, how } of catchers) console.log(`          ${name} (${how})`);
    catches.push(catchers.map(({ name }) => name));
  }
  return catches;
}

async function main() {
  const options = { seed: { type: 'string', default: 'mutants' }, sample: { type: 'string' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const size = values.sample === undefined ? Infinity : parseAmount('--sample', values.sample, 1, 1000);
  const groups = sampleGroups(selectGroups(positionals), size, values.seed);
  for (const { faults } of groups) faults.forEach(plant);
  enterScratchCopy();
  const catches = [];
  for (const group of groups) catches.push(...(await tryGroup(group, values.seed)));

  const missed = catches.filter((names) => names.length === 0).length;
  console.log(`\n${catches.length - missed} of ${catches.length} faults were caught.`);
  if (missed > 0) process.exitCode = 1;
  if (positionals.length > 0 || values.sample !== undefined) return;
  const names = Object.keys(catalogue);
  const idle = names.filter((name) => !catches.flat().includes(name));
  console.log(`${names.length - idle.length} of ${names.length} properties failed under at least one fault.`);
  for (const name of idle) console.log(`NEVER FAILED  ${name}`);
  if (idle.length > 0) process.exitCode = 1;
}

// Ending by `exit` removes the scratch copy.
process.once('SIGINT', () => process.exit(130));
await main().catch((error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 2;
});
