import type { TaskDetail } from '@daywheel/core/api/tasks';
import { type TaskDefinition, taskType } from '@daywheel/core/definition/task';
import { moduleOf, TASK_TYPES, type TaskType } from '@daywheel/core/definition/types/table';
import { useMutation } from '@tanstack/react-query';
import { App, Select } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { useDescribeError } from '../../../api/errors';
import { useTerms } from '../../../i18n/terms';
import { useDraft } from '../draft';

async function lastSavedAs(type: TaskType, task: TaskDetail): Promise<TaskDefinition | null> {
  const params = { project: task.project, task: task.name };
  const drafts = await api.call('GET /projects/:project/tasks/:task/drafts', { params });
  const last = drafts.find((draft) => draft.type === type);
  if (!last) return task.definition;
  const { definition } = await api.call('GET /projects/:project/tasks/:task/drafts/:revisionNumber', {
    params: { ...params, revisionNumber: last.revision },
  });
  return definition;
}

/** Going back to a type brings back the code that the task last had in it. */
export function TypeChooser(): ReactNode {
  const terms = useTerms();
  const { message } = App.useApp();
  const describe = useDescribeError();
  const { task, definition, saved, setAside, changeType } = useDraft();
  const change = useMutation({
    mutationFn: async (type: TaskType) =>
      definition[type] ??
      setAside[type] ??
      saved.draft[type] ??
      (await lastSavedAs(type, task))?.[type] ??
      moduleOf(type).starter,
    onError: (error) => void message.error(describe(error)),
  });
  return (
    <Select
      aria-label={terms.field.type}
      size="small"
      style={{ width: 120 }}
      virtual={false}
      loading={change.isPending}
      value={taskType(definition)}
      options={TASK_TYPES.map((value) => ({ value, label: terms.type(value) }))}
      onChange={(type) => change.mutate(type, { onSuccess: (code) => changeType(type, code) })}
    />
  );
}
