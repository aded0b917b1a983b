import { SQL_CONNECTIONS } from '@daywheel/core/definition/types/sql';
import { moduleOf } from '@daywheel/core/definition/types/table';
import type { ReactNode } from 'react';
import { TemplateField } from '../code/code-field';
import { CodeInFile } from '../code/code-in-file';
import { ConnectionField, ConnectionQuestion } from '../code/connection-input';
import { useDraft } from '../draft';
import type { Editor } from './editor';

const CONNECTION = { path: ['sql', 'connection'], types: SQL_CONNECTIONS };

export const sql: Editor = { Settings, Questions: () => <ConnectionQuestion {...CONNECTION} /> };

function Settings(): ReactNode {
  const { definition, set } = useDraft();
  const { connection, file } = definition.sql ?? {};
  return (
    <>
      <ConnectionField {...CONNECTION} />
      {file === undefined ? (
        <TemplateField path={['sql', 'query']} language="sql" />
      ) : (
        <CodeInFile
          file={file}
          onWriteHere={() => set(['sql'], { ...moduleOf('sql').starter, connection })}
        />
      )}
    </>
  );
}
