import type { Command } from 'commander';
import { help } from '../help';
import { type Flags, type Setting, withSettings } from '../setting';
import { OF_WORKER, settings } from '../settings';

const OF_SERVER = [
  settings.host,
  settings.port,
  settings.publicUrl,
  settings.trustProxy,
  settings.logStore,
  settings.keepLogs,
  settings.keepInstances,
  settings.keepAudit,
  settings.workerLease,
];

const RESTORED_HELP = help(
  'the database was put back from a snapshot: hold what fell due since',
  '数据库已从快照恢复：挂起此后到期的实例',
);

export function registerProcesses(program: Command): void {
  const processCommand = (name: string, list: Setting<unknown>[]): Command =>
    withSettings(program.command(name), ...list, settings.logLevel)
      .option('--yes', help('ask no questions', '不做任何询问'))
      // A mistyped value is refused before anything has started.
      .hook('preAction', (command) => {
        for (const setting of [...list, settings.logLevel]) setting.read(command.opts());
      });

  processCommand('start', [settings.dataDir, ...OF_SERVER, ...OF_WORKER])
    .description(help('run everything on this machine, in the foreground', '在本机前台运行全部组件'))
    .option(
      '--demo',
      help(
        'publish an example pipeline, if the default project is empty',
        '若默认项目为空，则发布一个示例流水线',
      ),
    )
    .option('--restored', RESTORED_HELP)
    .action(async (flags: { demo?: boolean; restored?: boolean }) => {
      const { runOneMachine } = await import('../processes/one-machine');
      await runOneMachine(flags);
    });

  processCommand('server', OF_SERVER)
    .description(
      help(
        'run the API, the console and the scheduler, on DATABASE_URL and REDIS_URL',
        '基于 DATABASE_URL 和 REDIS_URL 运行 API、控制台和调度器',
      ),
    )
    .option('--restored', RESTORED_HELP)
    .action(async (flags: { restored?: boolean }) => {
      const { runServer } = await import('../processes/apart');
      await runServer(flags);
    });

  processCommand('worker', [settings.pool, settings.dataDir, ...OF_WORKER])
    .description(
      help(
        'run tasks, on DAYWHEEL_URL and DAYWHEEL_WORKER_TOKEN, or beside "daywheel start"',
        '基于 DAYWHEEL_URL 和 DAYWHEEL_WORKER_TOKEN，或在 “daywheel start” 所在的机器上运行任务',
      ),
    )
    .action(async (flags: Flags) => {
      const { runWorker } = await import('../processes/worker');
      await runWorker(flags);
    });
}
