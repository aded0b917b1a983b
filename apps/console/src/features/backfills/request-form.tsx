import { BACKFILL_ORDERS, type BackfillRequest } from '@daywheel/core/api/backfills';
import type { TaskMatch } from '@daywheel/core/api/tasks';
import { Checkbox, Flex, Form, InputNumber, Radio, Select, Tag } from 'antd';
import type { ReactNode } from 'react';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { TaskPicker } from '../tasks/task-picker';
import { DownstreamTree } from './downstream-tree';
import { useMessages } from './messages';
import { RangeFields } from './range-fields';

/** What decides a backfill's instances and how they run. */
export type Plan = Omit<BackfillRequest, 'name' | 'ignoreUpstreams' | 'dryRun'>;

const SCOPES = ['none', 'all', 'chosen'] as const;

export function RequestForm({ plan, onChange }: { plan: Plan; onChange: (next: Plan) => void }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const project = useProject().name;
  const change = (changes: Partial<Plan>): void => onChange({ ...plan, ...changes });
  const { task, alongWith = [], downstream } = plan;
  const refusalOf = (match: TaskMatch): string | null => {
    if (match.project !== project) return t.otherProject(match.project);
    return match.state === 'draft' ? terms.taskState.draft : null;
  };
  return (
    <Form component="div" layout="vertical">
      <Form.Item label={terms.field.task} htmlFor="backfill-task">
        <TaskPicker
          id="backfill-task"
          placeholder={t.findTask}
          value={task || undefined}
          refusalOf={refusalOf}
          onPick={({ name }) =>
            change({ task: name, downstream: Array.isArray(downstream) ? [] : downstream })
          }
        />
      </Form.Item>
      {alongWith.length > 0 && (
        <Form.Item label={t.alongWith}>
          <Flex wrap gap={4}>
            {alongWith.map((name) => (
              <Tag
                key={name}
                closable
                onClose={() => change({ alongWith: alongWith.filter((each) => each !== name) })}
              >
                {name}
              </Tag>
            ))}
          </Flex>
        </Form.Item>
      )}
      <Form.Item label={t.ranges} extra={t.rangesHint}>
        <RangeFields value={plan.ranges} onChange={(ranges) => change({ ranges })} />
      </Form.Item>
      <Form.Item label={t.downstream}>
        <Flex vertical gap={8}>
          <Radio.Group
            value={Array.isArray(downstream) ? 'chosen' : downstream}
            options={SCOPES.map((value) => ({ value, label: t.scopes[value] }))}
            onChange={({ target }) =>
              change({ downstream: target.value === 'chosen' ? [] : (target.value as 'none' | 'all') })
            }
          />
          {Array.isArray(downstream) && task && (
            <DownstreamTree
              key={task}
              task={task}
              value={downstream}
              onChange={(paths) => change({ downstream: paths })}
            />
          )}
        </Flex>
      </Form.Item>
      <Flex wrap gap="0 12px">
        <Form.Item label={t.order} htmlFor="backfill-order" style={{ flex: 1 }}>
          <Select
            id="backfill-order"
            value={plan.order}
            options={BACKFILL_ORDERS.map((value) => ({ value, label: t.orders[value] }))}
            onChange={(order) => change({ order })}
          />
        </Form.Item>
        <Form.Item label={t.daysAtOnce} htmlFor="backfill-days">
          <InputNumber
            id="backfill-days"
            style={{ width: 140 }}
            min={1}
            precision={0}
            value={plan.daysAtOnce}
            onChange={(days) => days && change({ daysAtOnce: days })}
          />
        </Form.Item>
        <Form.Item label={t.maxInstances} htmlFor="backfill-cap">
          <InputNumber
            id="backfill-cap"
            style={{ width: 140 }}
            min={1}
            precision={0}
            placeholder={t.noCap}
            value={plan.maxInstances}
            onChange={(cap) => change({ maxInstances: cap ?? undefined })}
          />
        </Form.Item>
      </Flex>
      <Flex vertical gap={8}>
        {(['onlyMissing', 'runFuture'] as const).map((option) => (
          <Checkbox
            key={option}
            checked={plan[option]}
            onChange={({ target }) => change({ [option]: target.checked })}
          >
            {t[option]}
          </Checkbox>
        ))}
      </Flex>
    </Form>
  );
}
