import { ExclamationCircleFilled } from '@ant-design/icons';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { Alert, Tabs } from 'antd';
import type { ReactNode } from 'react';
import { Panel } from '../../../ui/panel';
import { useUrlFilters } from '../../../ui/url-filters';
import { useWorkflowCheck } from '../code/workflow-check';
import { useDraft } from '../draft';
import { BasicSettings } from './basic-settings';
import { DependencySettings } from './dependency-settings';
import { useMessages } from './messages';
import { ParameterSettings } from './parameter-settings';
import { PolicySettings } from './policy-settings';
import { ScheduleSettings } from './schedule-settings';
import { ScheduleSummary } from './schedule-summary';
import { useTiming } from './timing';

interface Tab {
  key: keyof ReturnType<typeof useMessages>['tabs'];
  Settings: () => ReactNode;
  holds: (keyof TaskDefinition)[];
  /** A workflow written in the console has these settings in its own text. */
  inWorkflow?: true;
}

const TABS: Tab[] = [
  { key: 'schedule', Settings: ScheduleSettings, holds: ['schedule', 'timezone'], inWorkflow: true },
  { key: 'dependencies', Settings: DependencySettings, holds: ['when', 'depends_on'], inWorkflow: true },
  { key: 'parameters', Settings: ParameterSettings, holds: ['params', 'env', 'connections'] },
  {
    key: 'policies',
    Settings: PolicySettings,
    holds: [
      'rerun',
      'timeout',
      'wait_timeout',
      'sla',
      'pool',
      'priority',
      'max_active',
      'image',
      'resources',
    ],
  },
  {
    key: 'basics',
    Settings: BasicSettings,
    holds: ['description', 'owner', 'tags', 'inputs', 'outputs', 'notify'],
  },
];

export function SettingsPanel(): ReactNode {
  const t = useMessages();
  const url = useUrlFilters();
  const { definition, problemAt } = useDraft();
  const text = definition.workflow?.text;
  const items = TABS.map(({ key, Settings, holds, inWorkflow }) => ({
    key,
    label: (
      <>
        {t.tabs[key]}{' '}
        {holds.some((setting) => problemAt([setting])) && (
          <ExclamationCircleFilled aria-label={t.hasProblem} style={{ color: 'var(--failed)' }} />
        )}
      </>
    ),
    children: inWorkflow && text !== undefined ? <WrittenInWorkflow text={text} /> : <Settings />,
  }));
  return (
    <Panel flush>
      <Tabs
        style={{ padding: '0 16px 4px' }}
        tabBarGutter={22}
        items={items}
        activeKey={url.oneOf('tab', Object.keys(t.tabs)) ?? 'schedule'}
        onChange={(tab) => url.set({ tab })}
      />
    </Panel>
  );
}

function WrittenInWorkflow({ text }: { text: string }): ReactNode {
  const t = useMessages();
  const definition = useWorkflowCheck(text)?.definition;
  const timing = useTiming(definition ?? {});
  return (
    <>
      <Alert type="info" showIcon title={t.writtenInWorkflow} style={{ marginBottom: 14 }} />
      {timing && <ScheduleSummary timing={timing} usualMode={definition?.effective} />}
    </>
  );
}
