import type { Command } from 'commander';
import { type Flags, type Setting, withSettings } from '../setting';
import { settings } from '../settings';

const OF_SERVER = [
  settings.host,
  settings.port,
  settings.publicUrl,
  settings.trustProxy,
  settings.keepLogs,
  settings.keepInstances,
  settings.keepAudit,
];
const OF_WORKER = [
  settings.concurrency,
  settings.isolation,
  settings.taskUser,
  settings.taskMemory,
  settings.taskProcesses,
  settings.workDir,
  settings.drainTimeout,
];

const RESTORED_HELP = 'the database was put back from a snapshot: hold what fell due since';

export function registerProcesses(program: Command): void {
  const processCommand = (name: string, list: Setting<unknown>[]): Command =>
    withSettings(program.command(name), ...list, settings.logLevel)
      .option('--yes', 'ask no questions')
      // A mistyped value is refused before anything has started.
      .hook('preAction', (command) => {
        for (const setting of [...list, settings.logLevel]) setting.read(command.opts());
      });

  processCommand('start', [settings.dataDir, ...OF_SERVER, ...OF_WORKER])
    .description('run everything on this machine, in the foreground')
    .option('--demo', 'publish an example pipeline, if the default project is empty')
    .option('--restored', RESTORED_HELP)
    .action(async (flags: { demo?: boolean; restored?: boolean }) => {
      const { runOneMachine } = await import('../processes/one-machine');
      await runOneMachine(flags);
    });

  processCommand('server', OF_SERVER)
    .description('run the API, the console and the scheduler, on DATABASE_URL and REDIS_URL')
    .option('--restored', RESTORED_HELP)
    .action(async (flags: { restored?: boolean }) => {
      const { runServer } = await import('../processes/apart');
      await runServer(flags);
    });

  processCommand('worker', [settings.pool, settings.dataDir, ...OF_WORKER])
    .description('run tasks, on DATABASE_URL and REDIS_URL, or beside "daywheel start"')
    .action(async (flags: Flags) => {
      const { runWorker } = await import('../processes/apart');
      await runWorker(flags);
    });
}
