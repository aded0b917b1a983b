import { moduleOf } from '@daywheel/core/definition/types/table';
import type { ReactNode } from 'react';
import { TemplateField } from '../code/code-field';
import { CodeInFile } from '../code/code-in-file';
import { useDraft } from '../draft';
import type { Editor } from './editor';

export const python: Editor = { Settings };

function Settings(): ReactNode {
  const { definition, set } = useDraft();
  if (typeof definition.python !== 'object') return <TemplateField path={['python']} language="python" />;
  return (
    <CodeInFile
      file={definition.python.file}
      onWriteHere={() => set(['python'], moduleOf('python').starter)}
    />
  );
}
