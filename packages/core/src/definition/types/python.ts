import { code, file, settings, textOr } from '../fields';
import { defineTaskType } from './module';

export const python = defineTaskType({
  schema: textOr(code, settings({ file })),
  description: 'Python code, or {file}',
  starter: 'print("Running for ${sys_plan_day}")\n',
  syntax: 'python',
  paramsLanguage: 'value',
  takesImage: true,
  texts: (source) => [
    typeof source === 'string'
      ? { path: [], language: 'python', text: source }
      : { path: ['file'], language: 'python', file: source.file },
  ],
});
