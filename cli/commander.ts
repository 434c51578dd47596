// The one import of commander's code, bundled by the build to keep start-up quick.
export { Command, CommanderError, Option } from 'commander';
