import { msg } from '@daywheel/core/messages/message';
import type { Command } from 'commander';
import { Refusal } from '@daywheel/core/refusal';
import { t } from '../language';
import { settings } from '../settings';

export function registerSetup(program: Command): void {
  program
    .command('setup')
    .description(
      "install PostgreSQL, Redis and bubblewrap with this machine's package manager, if they are missing",
    )
    .option('--yes', 'ask no questions')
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
