import { CalendarOutlined, WarningOutlined } from '@ant-design/icons';
import type { CalendarSummary } from '@daywheel/core/api/calendars';
import { DEFAULT_WEEKEND } from '@daywheel/core/calendar/calendar';
import { Button } from 'antd';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api/client';
import { useApiQuery } from '../../../api/hooks';
import { useProject, useRoleRefusal } from '../../../session';
import { useTerms } from '../../../i18n/terms';
import { ConfirmButton } from '../../../ui/dialog-button';
import { EmptyState } from '../../../ui/empty-state';
import { ListTable } from '../../../ui/list-table';
import { ErrorState } from '../../../ui/loaded';
import { ToneTag } from '../../../ui/state-tag';
import { Nothing } from '../../../ui/time';
import { ListPanel, Updated } from '../list-panel';
import { useMessages as useSettingsMessages } from '../messages';
import { CalendarEditor } from './calendar-editor';
import { useMessages } from './messages';

const NEW_CALENDAR = { name: '', weekend: DEFAULT_WEEKEND, days: [], revision: 0 };

export function Calendars(): ReactNode {
  const t = useMessages();
  const words = useSettingsMessages();
  const terms = useTerms();
  const project = useProject().name;
  const readOnly = useRoleRefusal('developer') !== null;
  // The editor's state is kept here and not in the row, which may leave the list while there are unsaved dates.
  const [opened, setOpened] = useState<string>();
  const actions = ({ name, tasks }: CalendarSummary): ReactNode => (
    <>
      <Button size="small" type="link" onClick={() => setOpened(name)}>
        {readOnly ? t.view : words.edit}
      </Button>
      <ConfirmButton
        needs="developer"
        refusal={tasks > 0 ? t.inUse : null}
        question={words.removeQuestion(name)}
        consequence={t.removeEffect}
        act={() =>
          api.call('DELETE /projects/:project/calendars/:calendar', { params: { project, calendar: name } })
        }
      >
        {words.remove}
      </ConfirmButton>
    </>
  );
  return (
    <ListPanel
      title={words.sections.calendars}
      intro={t.intro}
      add={{
        label: t.add,
        needs: 'developer',
        dialog: (close) => <CalendarEditor stored={NEW_CALENDAR} onClose={close} />,
      }}
    >
      <ListTable
        query={useApiQuery('GET /projects/:project/calendars', { params: { project } })}
        rowKey="name"
        empty={<EmptyState icon={<CalendarOutlined />} title={t.none} />}
        columns={[
          { title: terms.field.name, dataIndex: 'name' },
          { title: t.holidays, dataIndex: 'holidays' },
          { title: t.extraWorkingDays, dataIndex: 'extraWorkingDays' },
          { title: t.coveredUntil, render: (_, calendar) => <Coverage calendar={calendar} /> },
          { title: t.tasks, dataIndex: 'tasks' },
          { title: words.updated, render: (_, calendar) => <Updated {...calendar} /> },
          { title: terms.field.actions, width: 150, render: (_, calendar) => actions(calendar) },
        ]}
      />
      {opened && <StoredCalendar name={opened} onClose={() => setOpened(undefined)} />}
    </ListPanel>
  );
}

function Coverage({ calendar: { coveredUntil, runningOut } }: { calendar: CalendarSummary }): ReactNode {
  const t = useMessages();
  if (!runningOut) return coveredUntil ?? <Nothing />;
  return (
    <ToneTag tone="retrying" icon={<WarningOutlined aria-hidden />}>
      {coveredUntil} · {t.runningOut}
    </ToneTag>
  );
}

function StoredCalendar({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  const { data, error, refetch } = useApiQuery(
    'GET /projects/:project/calendars/:calendar',
    { params: { project: useProject().name, calendar: name } },
    { live: false, once: true },
  );
  if (data) return <CalendarEditor stored={data} onClose={onClose} />;
  return error && <ErrorState error={error} onRetry={() => void refetch()} />;
}
