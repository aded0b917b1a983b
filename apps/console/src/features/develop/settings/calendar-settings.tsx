import { ownSchedule } from '@daywheel/core/schedule/schedule';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../../api/hooks';
import { useProject } from '../../../session';
import styles from '../develop.module.css';
import { useDraft } from '../draft';
import { ChoiceField, NumberField } from '../fields';
import { useMessages } from './messages';

const NO_CALENDAR = '';

export function CalendarSettings(): ReactNode {
  const t = useMessages();
  const schedule = ownSchedule(useDraft().definition.schedule);
  const params = { project: useProject().name };
  const names =
    useApiQuery('GET /projects/:project/calendars', { params }).data?.map(({ name }) => name) ?? [];
  return (
    <div className={styles.row}>
      <ChoiceField
        path={['schedule', 'calendar']}
        label={t.calendar}
        hint={names.length === 0 ? t.noCalendars : undefined}
        fallback={NO_CALENDAR}
        choices={{
          [NO_CALENDAR]: t.anyDay,
          ...Object.fromEntries(names.map((name) => [name, t.workingDaysOf(name)])),
        }}
      />
      {(schedule?.calendar ?? schedule?.working_day) && (
        <NumberField
          path={['schedule', 'working_day']}
          label={t.workingDay}
          hint={t.workingDayHint}
          placeholder={t.everyWorkingDay}
        />
      )}
    </div>
  );
}
