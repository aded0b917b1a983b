import { Command } from 'commander';
import { version } from '../../../package.json';
import { registerBackup } from './commands/backup';
import { registerSetup } from './commands/setup';
import { reportFailure } from './report-failure';

const program = new Command('daywheel')
  .description('A DAG batch scheduler with a web operations console')
  .version(version)
  .showSuggestionAfterError();

registerSetup(program);
registerBackup(program);

program.parseAsync().catch((error: unknown) => {
  reportFailure(error);
  process.exitCode = 1;
});
