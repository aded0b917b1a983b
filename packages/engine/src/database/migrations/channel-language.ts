import { SqlMigration } from '../sql-migration';

export class ChannelLanguage1798900000900 extends SqlMigration {
  protected readonly sql = `ALTER TABLE channel ADD language text NOT NULL DEFAULT 'en';`;
}
