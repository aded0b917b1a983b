import type { Command } from 'commander';
import { help } from '../help';
import { t } from '../language';
import { type Flags, withSettings } from '../setting';
import { settings } from '../settings';

export function registerBackup(program: Command): void {
  withSettings(program.command('backup'), settings.dataDir)
    .description(
      help(
        "write the data directory's database and secret key to a tar file",
        '将数据目录中的数据库和密钥写入 tar 文件',
      ),
    )
    .argument('<file>', help('the file to create', '要创建的文件'))
    .option('--yes', help('ask no questions', '不做任何询问'))
    .action(async (file: string, flags: Flags) => {
      const { backUp } = await import('../launcher/backup');
      const stores = await backUp(settings.dataDir.read(flags), file);
      console.log(t('backup_written', { file }));
      if (stores.length > 0) console.log(t('backup_lacks_stored_logs', { stores }));
    });

  withSettings(program.command('restore'), settings.dataDir)
    .description(help('fill an empty data directory from a backup', '用备份填充一个空的数据目录'))
    .argument('<file>', help('a file that "daywheel backup" wrote', '由 “daywheel backup” 写出的文件'))
    .option('--yes', help('ask no questions', '不做任何询问'))
    .action(async (file: string, flags: Flags) => {
      const { restore } = await import('../launcher/backup');
      const dataDir = settings.dataDir.read(flags);
      await restore(dataDir, file);
      console.log(t('backup_restored', { dataDir }));
      console.log(t('restore_holds'));
    });
}
