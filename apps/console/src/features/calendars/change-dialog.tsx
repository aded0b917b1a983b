import type { CalendarChange, CalendarPreview } from '@daywheel/core/api/calendars';
import { Descriptions, Table } from 'antd';
import type { ReactNode } from 'react';
import { useApiPreview } from '../../api/previewed';
import { useProject } from '../../app/session';
import { useTerms } from '../../i18n/terms';
import { PreviewDialog } from '../../ui/preview-dialog';
import { Nothing } from '../../ui/time';
import { useMessages } from './messages';

const ROUTE = 'PUT /projects/:project/calendars/:calendar';
const DATES_SHOWN = 12;

interface ChangeDialogProps {
  name: string;
  change: CalendarChange;
  onSaved: () => void;
  onClose: () => void;
}

export function ChangeDialog({ name, change, onSaved, onClose }: ChangeDialogProps): ReactNode {
  const t = useMessages();
  const params = { project: useProject().name, calendar: name };
  const { preview, request, confirm } = useApiPreview(ROUTE, { params, body: change });
  return (
    <PreviewDialog
      width={680}
      title={t.changesTo(name)}
      okText={useTerms().save}
      onOk={() => confirm(onSaved)}
      {...{ preview, request, onClose }}
    >
      {(shown) => <Effects preview={shown} />}
    </PreviewDialog>
  );
}

function Effects({ preview }: { preview: CalendarPreview }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const list = (dates: string[]): ReactNode => {
    if (dates.length === 0) return <Nothing />;
    return (
      dates.slice(0, DATES_SHOWN).join(', ') + (dates.length > DATES_SHOWN ? ` … (${dates.length})` : '')
    );
  };
  return (
    <>
      <Descriptions
        size="small"
        bordered
        column={1}
        styles={{ label: { width: 190 } }}
        items={[
          ...(preview.weekendChanged ? [{ label: t.weekend, children: t.changes }] : []),
          { label: t.becomeOff, children: list(preview.becomeOff) },
          { label: t.becomeWorking, children: list(preview.becomeWorking) },
          { label: t.coveredUntil, children: preview.coveredUntil ?? <Nothing /> },
          { label: t.instances, children: t.effect(preview.added, preview.removed, preview.followers) },
        ]}
      />
      {preview.tasks.length > 0 && (
        <Table
          size="small"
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
