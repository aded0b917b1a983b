import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { useProject } from '../../../session';
import { useConditionTerms } from '../../../i18n/conditions';
import { useTerms } from '../../../i18n/terms';
import { ZoneInput } from '../../../ui/zone-input';
import { ScheduleText } from '../../schedule/schedule-text';
import { useMessages as useDevelopMessages } from '../messages';
import styles from '../develop.module.css';
import { useDraft } from '../draft';
import { CheckField, ChoiceField, DateField, Field, TextField } from '../fields';
import { CalendarSettings } from './calendar-settings';
import { FiringSettings } from './firing-settings';
import { useMessages } from './messages';
import { ScheduleSummary } from './schedule-summary';
import { useTiming } from './timing';

export function ScheduleSettings(): ReactNode {
  const t = useMessages();
  const { effectiveModes, effectiveMode } = useDevelopMessages();
  const terms = useTerms();
  const { task, definition, problemAt } = useDraft();
  const { followHint } = useConditionTerms();
  const follows = definition.schedule === 'upstream';
  const hasOwn = definition.schedule && !follows;
  const problem = follows && problemAt(['schedule']);
  const project = useProject();
  const timing = useTiming(definition);
  return (
    <>
      <FiringSettings />
      {hasOwn && <CalendarSettings />}
      {follows && <p className="muted">{followHint}</p>}
      {follows && task.followsUpstream && task.schedule && (
        <p>
          <strong>
            <ScheduleText spec={task.schedule} />
          </strong>{' '}
          · {task.timezone}
        </p>
      )}
      {problem && <Alert type="error" title={problem} style={{ marginBottom: 14 }} />}
      {timing && <ScheduleSummary timing={timing} />}
      {!definition.schedule && <p className="muted">{t.onDemandHint}</p>}
      <div className={styles.row}>
        <Field<string> path={['timezone']} label={terms.field.timezone}>
          {({ set, ...input }) => (
            <ZoneInput {...input} disabled={follows} placeholder={project.timezone} onChange={set} />
          )}
        </Field>
        <ChoiceField
          path={['effective']}
          label={effectiveMode}
          choices={effectiveModes}
          fallback="next_day"
        />
      </div>
      {hasOwn && (
        <>
          <div className={styles.row}>
            <DateField path={['schedule', 'start']} label={t.start} placeholder={t.whenPublished} />
            <DateField path={['schedule', 'end']} label={t.end} placeholder={t.none} />
          </div>
          <h3>{t.skipping}</h3>
          <CheckField path={['schedule', 'skip_on_overtime']} label={t.skipOnOvertime} />
          <TextField path={['schedule', 'skip_delayed_by']} label={t.skipDelayedBy} placeholder={t.none} />
        </>
      )}
    </>
  );
}
