import type { CalendarChange, CalendarPreview } from '@daywheel/core/api/calendars';
import { type Calendar, mergeDays, withEdits } from '@daywheel/core/calendar/calendar';
import { replaceEqualDeep, useQuery } from '@tanstack/react-query';
import { Descriptions, Modal } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { useApiPreview } from '../../../api/previewed';
import { useProject } from '../../../session';
import { useTerms } from '../../../i18n/terms';
import { DataTable } from '../../../ui/data-table';
import { FailureAlert } from '../../../ui/failure-alert';
import { PreviewDialog } from '../../../ui/preview-dialog';
import { Nothing } from '../../../ui/time';
import { DayText } from './day-text';
import { useMessages } from './messages';

const ROUTE = 'PUT /projects/:project/calendars/:calendar';
const DAYS_OFF_SHOWN = 12;

/** A save of this editor's, which may have been stored although no answer came. */
export interface SentSave {
  /** What the editor held. */
  edited: Calendar;
  /** What that made of the stored calendar. */
  change: CalendarChange;
}

interface ChangeDialogProps {
  name: string;
  /** As it was when the editor opened. A new one has revision 0. */
  opened: Calendar & { revision: number };
  edited: Calendar;
  sent: SentSave[];
  onSend: (save: SentSave) => void;
  onSaved: () => void;
  onClose: () => void;
}

/** The edits are made to the calendar as it is now, so that a colleague's save costs neither side its work. */
export function ChangeDialog({ opened, edited, sent, onSend, ...dialog }: ChangeDialogProps): ReactNode {
  const params = { project: useProject().name, calendar: dialog.name };
  const { data: change, error } = useQuery({
    queryKey: ['calendar change', params],
    gcTime: 0,
    queryFn: () => latestChange(params, opened, edited, sent),
  });
  if (change) return <Preview change={change} onSend={() => onSend({ edited, change })} {...dialog} />;
  return (
    error && (
      <Modal open footer={null} title={dialog.name} onCancel={dialog.onClose}>
        <FailureAlert error={error} />
      </Modal>
    )
  );
}

function isStoredAs({ weekend, days }: CalendarChange, latest: Calendar): boolean {
  const sent = [weekend.toSorted((a, b) => a - b), mergeDays(days)];
  return replaceEqualDeep(sent, [latest.weekend, latest.days]) === sent;
}

async function latestChange(
  params: { project: string; calendar: string },
  opened: ChangeDialogProps['opened'],
  edited: Calendar,
  sent: SentSave[],
): Promise<CalendarChange> {
  const calendars = await api.call('GET /projects/:project/calendars', { params });
  if (!calendars.some(({ name }) => name === params.calendar)) return { ...edited, revision: 0 };
  const latest = await api.call('GET /projects/:project/calendars/:calendar', { params });
  const own = sent.findLast(({ change }) => isStoredAs(change, latest));
  if (opened.revision === 0 && !own) return { ...edited, revision: 0 };
  return { ...withEdits(latest, own?.edited ?? opened, edited), revision: latest.revision };
}

function Preview({
  name,
  change,
  onSend,
  onSaved,
  onClose,
}: Pick<ChangeDialogProps, 'name' | 'onSaved' | 'onClose'> & {
  change: CalendarChange;
  onSend: () => void;
}): ReactNode {
  const t = useMessages();
  const params = { project: useProject().name, calendar: name };
  const { preview, request, confirm } = useApiPreview(ROUTE, { params, body: change });
  return (
    <PreviewDialog
      width={680}
      title={t.changesTo(name)}
      okText={useTerms().save}
      onOk={() => {
        onSend();
        confirm(onSaved);
      }}
      {...{ preview, request, onClose }}
    >
      {(shown) => <Effects preview={shown} />}
    </PreviewDialog>
  );
}

function Effects({ preview }: { preview: CalendarPreview }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const list = (dates: string[], shown = dates.length): ReactNode => {
    if (dates.length === 0) return <Nothing />;
    return dates.slice(0, shown).join(', ') + (dates.length > shown ? ` … (${dates.length})` : '');
  };
  const workingDays = preview.workingDays.map(({ date, name }) => (
    <div key={date}>
      <DayText date={date} /> {name}
    </div>
  ));
  return (
    <>
      <Descriptions
        size="small"
        bordered
        column={1}
        styles={{ label: { width: 190 } }}
        items={[
          ...(preview.weekendChanged ? [{ label: t.weekend, children: t.changes }] : []),
          { label: t.becomeOff, children: list(preview.becomeOff, DAYS_OFF_SHOWN) },
          { label: t.becomeWorking, children: list(preview.becomeWorking) },
          ...(workingDays.length > 0 ? [{ label: t.listedAsWorking, children: workingDays }] : []),
          { label: t.coveredUntil, children: preview.coveredUntil ?? <Nothing /> },
          { label: t.instances, children: t.effect(preview.added, preview.removed, preview.followers) },
        ]}
      />
      {preview.tasks.length > 0 && (
        <DataTable
          rowKey="task"
          dataSource={preview.tasks}
          pagination={{ pageSize: 6, hideOnSinglePage: true, showSizeChanger: false }}
          columns={[
            { title: terms.field.task, dataIndex: 'task' },
            ...(['added', 'removed', 'passed'] as const).map((key) => ({
              title: t[key],
              dataIndex: [key, 'count'],
            })),
          ]}
        />
      )}
    </>
  );
}
