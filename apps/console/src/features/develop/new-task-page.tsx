import { isMap } from '@daywheel/core/definition/fields';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { moduleOf, TASK_TYPES, type TaskType } from '@daywheel/core/definition/types/table';
import { msg } from '@daywheel/core/messages/message';
import { useMutation } from '@tanstack/react-query';
import { Flex, Form, Input, Radio } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { paths } from '../../paths';
import { useMe, useProject } from '../../session';
import { useSay } from '../../i18n/say';
import { useTerms } from '../../i18n/terms';
import { ActionButton } from '../../ui/action-button';
import { FailureAlert } from '../../ui/failure-alert';
import { REQUIRED } from '../../ui/form-dialog';
import { PageHeader } from '../../ui/page-header';
import { Panel } from '../../ui/panel';
import { useCreateTask } from './create-task';
import styles from './develop.module.css';
import { useMessages } from './messages';
import { EDITORS } from './types/table';

interface Answers extends Partial<Record<TaskType, object>> {
  name: string;
  type: TaskType;
}

function answered(starter: unknown, answers: object = []): unknown {
  if (Array.isArray(starter))
    return starter.map((entry, index) => answered(entry, (answers as object[])[index]));
  return isMap(starter) ? { ...starter, ...answers } : starter;
}

function firstDefinition({ type, ...answers }: Answers, owner: string): TaskDefinition {
  const { starter } = moduleOf(type);
  const code = answered(starter, answers[type]);
  return { [type]: code, owner, schedule: { daily: '07:00:00' } };
}

export function NewTaskPage(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const navigate = useNavigate();
  const project = useProject().name;
  const me = useMe();
  const [form] = Form.useForm<Answers>();
  const say = useSay();
  const type: TaskType | undefined = Form.useWatch('type', form);
  const Questions = type && EDITORS[type].Questions;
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
                      <strong>{terms.type(choice)}</strong>
                      <div className="muted">{say(msg(`task_type_${choice}_hint`))}</div>
                    </Radio>
                  ))}
                </div>
              </Radio.Group>
            </Form.Item>
            {Questions && <Questions />}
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
