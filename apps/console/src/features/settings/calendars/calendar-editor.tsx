import { DeleteOutlined } from '@ant-design/icons';
import { type Calendar, type CalendarDay, mergeDays } from '@daywheel/core/calendar/calendar';
import { Button, Drawer, Form, Input, Select } from 'antd';
import { type ReactNode, useState } from 'react';
import { useRoleRefusal } from '../../../session';
import { useTerms } from '../../../i18n/terms';
import { DataTable } from '../../../ui/data-table';
import { DialogButton } from '../../../ui/dialog-button';
import { optionsOf } from '../../../ui/options';
import { LeaveDialog, LeaveGuard } from '../../../ui/leave-guard';
import { WeekdayChoice } from '../../schedule/weekdays';
import { useMessages as useSettingsMessages } from '../messages';
import { ChangeDialog, type SentSave } from './change-dialog';
import { DatesInput } from './dates-input';
import { DayText } from './day-text';
import { useMessages } from './messages';

interface CalendarEditorProps {
  /** The calendar as it is stored. A new calendar has revision 0. */
  stored: Calendar & { name: string; revision: number };
  onClose: () => void;
}

export function CalendarEditor({ stored: first, onClose }: CalendarEditorProps): ReactNode {
  // Edits are found by comparing with this copy, so it must not change when the server sends a newer one.
  const [stored] = useState(first);
  const t = useMessages();
  const terms = useTerms();
  const readOnly = useRoleRefusal('developer') !== null;
  const [name, setName] = useState(stored.name);
  const [weekend, setWeekend] = useState(stored.weekend);
  const [days, setDays] = useState(stored.days);
  const [sent, setSent] = useState<SentSave[]>([]);
  const [typed, setTyped] = useState('');
  const [isImporting, setImporting] = useState(false);
  const [isClosing, setClosing] = useState(false);
  const isEdited = name !== stored.name || weekend !== stored.weekend || days !== stored.days;
  const isUnsaved = isEdited || isImporting || typed.trim() !== '';
  const review = (
    <DialogButton
      needs="developer"
      type="primary"
      refusal={
        (!name.trim() && t.nameFirst) || (isImporting && t.answerFirst) || (typed.trim() && t.addFirst)
      }
      dialog={(close) => (
        <ChangeDialog
          name={name.trim()}
          opened={stored}
          edited={{ weekend, days }}
          sent={sent}
          onSend={(save) => setSent([...sent, save])}
          onSaved={onClose}
          onClose={close}
        />
      )}
    >
      {t.review}
    </DialogButton>
  );
  return (
    <Drawer
      open
      size={640}
      title={stored.name || t.add}
      extra={review}
      mask={{ closable: false }}
      keyboard={readOnly}
      onClose={isUnsaved ? () => setClosing(true) : onClose}
    >
      {isUnsaved && <LeaveGuard hint={t.closeHint} />}
      {isClosing && <LeaveDialog hint={t.closeHint} onLeave={onClose} onStay={() => setClosing(false)} />}
      <Form component="div" layout="vertical" disabled={readOnly}>
        {stored.revision === 0 && (
          <Form.Item label={terms.field.name} htmlFor="calendar-name">
            <Input id="calendar-name" value={name} onChange={({ target }) => setName(target.value)} />
          </Form.Item>
        )}
        <Form.Item label={t.weekend}>
          <WeekdayChoice value={weekend} onChange={setWeekend} />
        </Form.Item>
        {!readOnly && (
          <DatesInput
            text={typed}
            onType={setTyped}
            onPending={setImporting}
            onRead={(read) => setDays(mergeDays(days, read))}
          />
        )}
        {days.length > 0 && <DayTable days={days} onChange={setDays} />}
      </Form>
    </Drawer>
  );
}

function DayTable({
  days,
  onChange,
}: {
  days: CalendarDay[];
  onChange: (days: CalendarDay[]) => void;
}): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const words = useSettingsMessages();
  const kindOf = (day: CalendarDay): ReactNode => (
    <Select
      size="small"
      aria-label={`${day.date}: ${words.type}`}
      style={{ width: '100%' }}
      value={day.working ? 'working' : 'holiday'}
      options={optionsOf(t.kinds)}
      onChange={(kind) => onChange(mergeDays(days, [{ ...day, working: kind === 'working' }]))}
    />
  );
  const remove = (day: CalendarDay): ReactNode => (
    <Button
      size="small"
      type="text"
      aria-label={`${words.remove} ${day.date}`}
      icon={<DeleteOutlined />}
      onClick={() => onChange(days.filter((other) => other !== day))}
    />
  );
  return (
    <DataTable
      rowKey="date"
      dataSource={days}
      pagination={{ pageSize: 50, hideOnSinglePage: true, showSizeChanger: false, disabled: false }}
      columns={[
        {
          title: t.date,
          width: 150,
          render: (_, { date }) => <DayText date={date} />,
        },
        { title: words.type, width: 150, render: (_, day) => kindOf(day) },
        { title: terms.field.name, dataIndex: 'name', ellipsis: true },
        { title: useTerms().field.actions, width: 76, render: (_, day) => remove(day) },
      ]}
    />
  );
}
