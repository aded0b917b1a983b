import { msg } from '../../messages/message';
import { code, exactlyOne, file, flag, settings } from '../fields';
import { defineTaskType } from './module';

export const workflow = defineTaskType({
  schema: settings({
    file: file.optional(),
    text: code.optional(),
    sla_steps: flag.optional().describe('It has steps under sla; read from the workflow'),
  }).superRefine(exactlyOne(['file', 'text'])),
  description: 'A .dig workflow; never written in a task file',
  starter: {
    text: 'timezone: UTC\n\nschedule:\n  daily>: 07:00:00\n\n+greet:\n  echo>: Running for ${session_date}\n',
  },
  syntax: 'yaml',
  // A workflow has Digdag's expressions in place of our placeholders, and is checked as it is read.
  paramsLanguage: null,
  texts: () => [],
  ownFile: { extension: 'dig', textOf: ({ text }) => text, refusalInTaskFile: msg('workflow_in_task_file') },
});
