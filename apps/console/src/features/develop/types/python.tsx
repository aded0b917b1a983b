import { moduleOf } from '@daywheel/core/definition/types/table';
import { Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { defineMessages } from '../../../i18n/messages';
import { TemplateField } from '../code/code-field';
import { CodeInFile } from '../code/code-in-file';
import { useDraft } from '../draft';
import type { Editor } from './editor';

const useMessages = defineMessages({
  en: {
    interpreter: 'Interpreter',
    hint: "A virtual environment's folder on the worker, or a Python program.",
  },
  zh: { interpreter: '解释器', hint: '执行节点上的虚拟环境文件夹，或 Python 程序。' },
});

export const python: Editor = { Settings };

interface Program {
  file?: string;
  code?: string;
  interpreter?: string;
}

function Settings(): ReactNode {
  const t = useMessages();
  const { definition, set, problemAt } = useDraft();
  const isShort = typeof definition.python !== 'object';
  const program: Program =
    typeof definition.python === 'object' ? definition.python : { code: definition.python };
  const { file, code = '', interpreter } = program;
  // Code alone is written in the short form.
  const write = (next: Program): void => set(['python'], (next.file ?? next.interpreter) ? next : next.code);
  const starter = moduleOf('python').starter as string;
  const problem = problemAt(['python', 'interpreter']);
  return (
    <>
      {file === undefined ? (
        <TemplateField
          key={`${isShort}`}
          path={isShort ? ['python'] : ['python', 'code']}
          language="python"
        />
      ) : (
        <CodeInFile
          file={file}
          onWriteHere={() => write({ code: starter, ...(interpreter && { interpreter }) })}
        />
      )}
      <Form.Item
        style={{ marginTop: 12 }}
        label={t.interpreter}
        htmlFor="interpreter"
        extra={t.hint}
        help={problem}
        validateStatus={problem && 'error'}
      >
        <Input
          id="interpreter"
          value={interpreter}
          placeholder="python3"
          onChange={({ target: { value } }) =>
            write({ ...(file === undefined ? { code } : { file }), ...(value && { interpreter: value }) })
          }
        />
      </Form.Item>
    </>
  );
}
