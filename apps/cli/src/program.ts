import { Command, Option } from 'commander';
import { version } from '../../../package.json';
import { withTranslatedHelp } from './client/help-layout';
import { registerAlerts } from './commands/alerts';
import { registerApprovals } from './commands/approvals';
import { registerBackfill } from './commands/backfill';
import { registerBackup } from './commands/backup';
import { registerSetup } from './commands/setup';
import { registerCalendars } from './commands/calendars';
import { registerChanges } from './commands/changes';
import { registerChannels } from './commands/channels';
import { registerChecks } from './commands/checks';
import { registerConnections } from './commands/connections';
import { registerDiagnosis } from './commands/diagnosis';
import { registerForecast } from './commands/forecast';
import { registerInstanceOperations } from './commands/instance-operations';
import { registerInstances } from './commands/instances';
import { registerProcesses } from './commands/processes';
import { registerPools } from './commands/pools';
import { registerProjects } from './commands/projects';
import { registerPromote } from './commands/promote';
import { registerPush } from './commands/push';
import { registerRun } from './commands/run';
import { registerRunGroups } from './commands/run-groups';
import { registerSecrets } from './commands/secrets';
import { registerSignal } from './commands/signal';
import { registerTables } from './commands/tables';
import { registerTaskOperations } from './commands/task-operations';
import { registerTasks } from './commands/tasks';
import { registerTokens } from './commands/tokens';
import { registerTrends } from './commands/trends';
import { registerUsers } from './commands/users';
import { registerValidate } from './commands/validate';
import { registerVariables } from './commands/variables';
import { registerWorkerTokens } from './commands/worker-tokens';
import { registerWorkers } from './commands/workers';
import { help } from './help';

export function createProgram(): Command {
  const program = withTranslatedHelp(new Command('daywheel'))
    .description(
      help('A DAG batch scheduler with a web operations console', '带有 Web 运维控制台的 DAG 批处理调度器'),
    )
    .version(version, '-V, --version', help('output the version number', '输出版本号'))
    .showSuggestionAfterError()
    // These options are global, so that a script may pass them anywhere on the line and to any command.
    .addOption(new Option('--project <name>').hideHelp())
    .addOption(new Option('--env <name>').hideHelp())
    .addOption(new Option('--yes').hideHelp())
    .hook('preAction', (root, command) => {
      for (const [name, value] of Object.entries(root.opts()))
        command.setOptionValueWithSource(name, value, 'cli');
    });

  registerProcesses(program);
  registerSetup(program);
  registerBackup(program);
  registerValidate(program);
  registerPush(program);
  registerPromote(program);
  registerApprovals(program);
  registerRun(program);
  registerRunGroups(program);
  registerSignal(program);
  registerBackfill(program);
  registerTasks(program);
  registerTaskOperations(program);
  registerInstances(program);
  registerInstanceOperations(program);
  registerChanges(program);
  registerDiagnosis(program);
  registerChecks(program);
  registerTables(program);
  registerForecast(program);
  registerTrends(program);
  registerWorkers(program);
  registerWorkerTokens(program);
  registerCalendars(program);
  registerVariables(program);
  registerSecrets(program);
  registerConnections(program);
  registerAlerts(program);
  registerChannels(program);
  registerProjects(program);
  registerPools(program);
  registerUsers(program);
  registerTokens(program);
  return program;
}
