import { MAX_TEXT_LENGTH } from '../../limits';
import { msg } from '../../messages/message';
import { Refusal } from '../../refusal';
import { code, exactlyOne, file, settings, text, textOr } from '../fields';
import { defineTaskType } from './module';

const interpreter = text(MAX_TEXT_LENGTH, (typed) => {
  const path = typed.trim();
  if (path === '' || /[$\n]|^-|\s-/.test(path)) throw new Refusal('invalid', msg('interpreter_not_path'));
  return path;
});

const program = settings({
  file: file.optional(),
  code: code.optional(),
  interpreter: interpreter
    .optional()
    .describe("A virtual environment's folder, or a Python program; python3 by default"),
}).superRefine(exactlyOne(['file', 'code']));

export const python = defineTaskType({
  schema: textOr(code, program),
  description: 'Python code, or {file or code, interpreter}',
  starter: 'print("Running for ${sys_plan_day}")\n',
  syntax: 'python',
  reads: 'any_file',
  paramsLanguage: 'value',
  takesImage: true,
  texts: (source) => [
    typeof source === 'string'
      ? { path: [], language: 'python', text: source }
      : {
          path: [source.file === undefined ? 'code' : 'file'],
          language: 'python',
          text: source.code,
          file: source.file,
        },
  ],
});
