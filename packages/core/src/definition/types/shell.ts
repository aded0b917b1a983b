import { code } from '../fields';
import { defineTaskType } from './module';

export const shell = defineTaskType({
  schema: code,
  description: 'A shell script',
  starter: 'echo "Running for ${sys_plan_day}"\n',
  syntax: 'shell',
  reads: 'any_file',
  paramsLanguage: 'value',
  takesImage: true,
  texts: (text) => [{ path: [], language: 'shell', text }],
});
