import { hasAuto } from '@daywheel/core/definition/tables/auto';
import { Checkbox, Form } from 'antd';
import type { ReactNode } from 'react';
import { defineMessages } from '../../../i18n/messages';
import { InferredUpstreams } from '../../tasks/inferred-upstreams';
import { useDraft } from '../draft';

const useMessages = defineMessages({
  en: {
    auto: 'Wait for the tasks that write the tables which it reads',
    hint: 'They are found from its SQL and its inputs, when it is published. To give one an offset, add it by hand.',
    inferred: (version: number) => `Inferred for v${version}`,
  },
  zh: {
    auto: '自动依赖写入其所读数据表的任务',
    hint: '发布时根据 SQL 和任务输入推断。如需为某个上游设置偏移，请手动添加它。',
    inferred: (version) => `v${version} 推断出的依赖`,
  },
});

export function AutoDependency(): ReactNode {
  const t = useMessages();
  const { task, definition, readOnly, set } = useDraft();
  const isOn = hasAuto(definition);
  const turn = (on: boolean): void => {
    const byHand = (definition.depends_on ?? []).filter(({ auto }) => !auto);
    const entries = on ? [{ auto: true }, ...byHand] : byHand;
    set(['depends_on'], entries.length > 0 ? entries : undefined);
  };
  return (
    <>
      <Form.Item extra={isOn && t.hint}>
        <Checkbox checked={isOn} disabled={readOnly} onChange={({ target }) => turn(target.checked)}>
          {t.auto}
        </Checkbox>
      </Form.Item>
      {isOn && task.definition && hasAuto(task.definition) && (
        <Form.Item label={t.inferred(task.version!)}>
          <InferredUpstreams task={task} />
        </Form.Item>
      )}
    </>
  );
}
