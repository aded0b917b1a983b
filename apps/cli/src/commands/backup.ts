import type { Command } from 'commander';
import { t } from '../language';
import { type Flags, withSettings } from '../setting';
import { settings } from '../settings';

export function registerBackup(program: Command): void {
  withSettings(program.command('backup'), settings.dataDir)
    .description("write the data directory's database and secret key to a tar file")
    .argument('<file>', 'the file to create')
    .option('--yes', 'ask no questions')
    .action(async (file: string, flags: Flags) => {
      const { backUp } = await import('../launcher/backup');
      await backUp(settings.dataDir.read(flags), file);
      console.log(t('backup_written', { file }));
    });

  withSettings(program.command('restore'), settings.dataDir)
    .description('fill an empty data directory from a backup')
    .argument('<file>', 'a file that "daywheel backup" wrote')
    .option('--yes', 'ask no questions')
    .action(async (file: string, flags: Flags) => {
      const { restore } = await import('../launcher/backup');
      const dataDir = settings.dataDir.read(flags);
      await restore(dataDir, file);
      console.log(t('backup_restored', { dataDir }));
      console.log(t('restore_holds'));
    });
}
