import { DATABASE_TYPES } from '../../sql/databases';
import { code, exactlyOne, file, name, settings } from '../fields';
import { defineTaskType } from './module';

export const SQL_CONNECTIONS = DATABASE_TYPES;

export const sql = defineTaskType({
  schema: settings({ connection: name, query: code.optional(), file: file.optional() }).superRefine(
    exactlyOne(['query', 'file']),
  ),
  description: 'Statements to run on a connection',
  starter: { connection: '', query: "SELECT '${sys_plan_day}';\n" },
  syntax: 'sql',
  reads: 'named_files',
  paramsLanguage: 'request',
  texts: (source) => [
    { path: ['query'], language: 'sql', text: source.query },
    { path: ['file'], language: 'sql', file: source.file },
  ],
});
