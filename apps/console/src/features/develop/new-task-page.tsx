import { TASK_TYPES, type TaskDefinition, type TaskType } from '@daywheel/core/definition/task';
import { useMutation } from '@tanstack/react-query';
import { Flex, Form, Input, Radio } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { paths } from '../../app/paths';
import { useMe, useProject } from '../../app/session';
import { useTerms } from '../../i18n/terms';
import { ActionButton } from '../../ui/action-button';
import { FailureAlert } from '../../ui/failure-alert';
import { REQUIRED } from '../../ui/form-dialog';
import { PageHeader } from '../../ui/page-header';
import { Panel } from '../../ui/panel';
import { ConnectionInput } from './code/connection-input';
import { STARTERS } from './code/starters';
import { useCreateTask } from './create-task';
import styles from './develop.module.css';
import { useMessages } from './messages';

interface Answers {
  name: string;
  type: TaskType;
  connection: string;
  url: string;
}

function firstDefinition({ type, connection, url }: Answers, owner: string): TaskDefinition {
  const code = { ...STARTERS, sql: { ...STARTERS.sql, connection }, http: { url } }[type];
  return { [type]: code, owner, schedule: { daily: '07:00:00' } };
}

export function NewTaskPage(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const navigate = useNavigate();
  const project = useProject().name;
  const me = useMe();
  const [form] = Form.useForm<Answers>();
  const type = Form.useWatch('type', form);
  const createTask = useCreateTask();
  const create = useMutation({
    mutationFn: (answers: Answers) => createTask(answers.name, firstDefinition(answers, me.name)),
    onSuccess: (editor) => navigate(editor, { replace: true }),
  });

  return (
    <>
      <PageHeader title={t.newTask} parent={{ label: t.title, to: paths.section(project, 'develop') }} />
      <div style={{ maxWidth: 760 }}>
        <Panel>
          <Form
            form={form}
            layout="vertical"
            requiredMark={false}
            initialValues={{ type: 'shell' }}
            onFinish={(answers) => create.mutate(answers)}
          >
            <Form.Item name="name" label={terms.field.name} extra={t.nameHint} rules={REQUIRED}>
              <Input autoFocus autoComplete="off" />
            </Form.Item>
            <Form.Item name="type" label={terms.field.type}>
              <Radio.Group style={{ width: '100%' }}>
                <div className={styles.types}>
                  {TASK_TYPES.map((choice) => (
                    <Radio key={choice} value={choice}>
                      <strong>{terms.type[choice]}</strong>
                      <div className="muted">{t.typeHints[choice]}</div>
                    </Radio>
                  ))}
                </div>
              </Radio.Group>
            </Form.Item>
            {type === 'sql' && (
              <Form.Item name="connection" label={t.connection} rules={REQUIRED}>
                <ConnectionInput />
              </Form.Item>
            )}
            {type === 'http' && (
              <Form.Item name="url" label="URL" rules={REQUIRED}>
                <Input placeholder="https://" />
              </Form.Item>
            )}
            <Flex vertical gap={12}>
              <FailureAlert error={create.error} />
              <Flex align="center" gap={12}>
                <ActionButton needs="developer" type="primary" htmlType="submit" loading={create.isPending}>
                  {t.createDraft}
                </ActionButton>
                <span className="muted">{t.draftHint}</span>
              </Flex>
            </Flex>
          </Form>
        </Panel>
      </div>
    </>
  );
}
