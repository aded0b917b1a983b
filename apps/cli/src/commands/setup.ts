import type { Command } from 'commander';
import { Refusal } from '@daywheel/core/refusal';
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
        throw new Refusal(
          'not_found',
          'Could not install PostgreSQL with apt, Homebrew or micromamba. Install it yourself, or set DATABASE_URL.',
        );
      }
      if (!settings.redisUrl.read() && !ensureInstalled(REDIS)) {
        console.error('Could not install Redis. Daywheel works without it, with its queue in PostgreSQL.');
      }
      if (!ensureInstalled(BUBBLEWRAP)) {
        console.error(
          'Could not install bubblewrap. Without it, only what a site administrator publishes runs.',
        );
      }
    });
}
