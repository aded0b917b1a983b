import { ApartmentOutlined, FileTextOutlined } from '@ant-design/icons';
import { type TaskType, taskType } from '@daywheel/core/definition/task';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { EmptyState } from '../../../ui/empty-state';
import { Panel } from '../../../ui/panel';
import styles from '../develop.module.css';
import { useDraft } from '../draft';
import { Field } from '../fields';
import { useMessages } from '../messages';
import { CodeField } from './code-field';
import { ConnectionInput } from './connection-input';
import { HttpRequest } from './http-request';
import { STARTERS } from './starters';
import { TypeChooser } from './type-chooser';
import { WorkflowCode } from './workflow-code';

export function CodePanel(): ReactNode {
  const t = useMessages();
  const type = taskType(useDraft().definition);
  return (
    <Panel title={t.code} extra={<TypeChooser />}>
      {type === 'sql' && (
        <Field<string> path={['sql', 'connection']} label={t.connection}>
          {({ set: onChange, ...input }) => <ConnectionInput {...input} onChange={onChange} />}
        </Field>
      )}
      <Code type={type} />
    </Panel>
  );
}

function Code({ type }: { type: TaskType }): ReactNode {
  const t = useMessages();
  const { definition, set } = useDraft();
  const code = definition[type];
  if (type === 'virtual') {
    return <EmptyState icon={<ApartmentOutlined />} title={t.noCode} hint={t.typeHints.virtual} />;
  }
  if (type === 'http') return <HttpRequest />;
  if (typeof code === 'object' && 'file' in code) {
    const inline =
      type === 'sql' ? { ...STARTERS.sql, connection: definition.sql?.connection } : STARTERS[type];
    return (
      <EmptyState
        icon={<FileTextOutlined />}
        title={code.file}
        hint={t.codeInFile}
        action={<Button onClick={() => set([type], inline)}>{t.writeHere}</Button>}
      />
    );
  }
  if (type === 'workflow') return <WorkflowCode text={definition.workflow?.text ?? ''} />;
  return (
    <>
      <CodeField path={type === 'sql' ? ['sql', 'query'] : [type]} language={type} />
      <p className={styles.note}>{t.codeHint}</p>
    </>
  );
}
