import { msg } from '@daywheel/core/messages/message';
import type { Command } from 'commander';
import { Refusal } from '@daywheel/core/refusal';
import { help } from '../help';
import { t } from '../language';
import { settings } from '../settings';

export function registerSetup(program: Command): void {
  program
    .command('setup')
    .description(
      help(
        "install PostgreSQL, Redis and bubblewrap with this machine's package manager, if they are missing",
        '若缺少 PostgreSQL、Redis 和 bubblewrap，则用本机的包管理器安装',
      ),
    )
    .option('--yes', help('ask no questions', '不做任何询问'))
    .action(async () => {
      const { BUBBLEWRAP, ensureInstalled, POSTGRES, REDIS } = await import('../launcher/install');
      if (!settings.databaseUrl.read() && !ensureInstalled(POSTGRES)) {
        throw new Refusal('not_found', msg('postgres_install_failed'));
      }
      if (!settings.redisUrl.read() && !ensureInstalled(REDIS)) {
        console.error(t('redis_install_failed'));
      }
      if (!ensureInstalled(BUBBLEWRAP)) {
        console.error(t('bubblewrap_install_failed'));
      }
    });
}
