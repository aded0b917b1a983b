import { Refusal } from '@daywheel/core/refusal';
import {
  cronsOf,
  formOfSchedule,
  type ScheduleForm,
  scheduleOfForm,
} from '@daywheel/core/schedule/cron-form';
import { misreadingOf } from '@daywheel/core/schedule/cron-misreadings';
import type { ScheduleSpec } from '@daywheel/core/schedule/pattern';
import { ownSchedule } from '@daywheel/core/schedule/schedule';
import { Alert, Form, Input, InputNumber, Radio } from 'antd';
import { type ReactNode, useRef, useState } from 'react';
import { useSay } from '../../../i18n/say';
import { firingOf, withFiring } from '../../schedule/firing';
import { useDraft } from '../draft';
import { ChoiceField, Field } from '../fields';
import { useMessages } from './messages';
import { FIRST_FORM, ScheduleBuilder } from './schedule-builder';

const MODES = ['form', 'cron', 'interval', 'upstream', 'none'] as const;
type Mode = (typeof MODES)[number];
/** Each is as wide as its words need, since equal shares are too narrow for the longest. */
const MODE_BUTTON = { flex: 'auto', paddingInline: 4, whiteSpace: 'nowrap' } as const;

function modeOf(spec: ScheduleSpec | undefined): Mode {
  if (!spec) return 'none';
  if (spec.minutes_interval) return 'interval';
  return formOfSchedule(spec) ? 'form' : 'cron';
}

/** When the schedule fires. A mode that can show the schedule as it is leaves it unchanged. */
export function FiringSettings(): ReactNode {
  const t = useMessages();
  const say = useSay();
  const { definition, saved, set } = useDraft();
  const schedule = ownSchedule(definition.schedule);
  const savedSchedule = ownSchedule(saved.draft.schedule);
  const valid = firingOf(schedule);
  const [mode, setMode] = useState(() => (definition.schedule === 'upstream' ? 'upstream' : modeOf(valid)));
  const [form, setForm] = useState(() => (valid && formOfSchedule(valid)) ?? FIRST_FORM);
  const [formProblem, setFormProblem] = useState<Refusal['detail']>();
  // A cron that the form cannot show is restored on switching back, unless the form was edited in between.
  const cronSetAside = useRef<string>(undefined);
  const fire = (firing: ScheduleSpec): void =>
    set(['schedule'], withFiring(schedule ?? savedSchedule, firing));

  const build = (next: ScheduleForm): void => {
    setForm(next);
    cronSetAside.current = undefined;
    setFormProblem(undefined);
    try {
      // A task whose session time is its plan time keeps it so.
      const { cron, every, minutes_interval } = savedSchedule ?? {};
      fire(scheduleOfForm(next, { shortForms: !(cron ?? every ?? minutes_interval) }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setFormProblem(error.detail);
      fire({});
    }
  };

  const choose = (next: Mode): void => {
    setMode(next);
    setFormProblem(undefined);
    const shown = valid && formOfSchedule(valid);
    if (next === 'none') set(['schedule'], undefined);
    else if (next === 'upstream') set(['schedule'], next);
    else if (next === 'interval') fire({ minutes_interval: schedule?.minutes_interval ?? 30 });
    else if (next === 'cron' && cronSetAside.current) fire({ cron: cronSetAside.current });
    else if (shown) setForm(shown);
    else build(form);
    if (mode === 'cron') cronSetAside.current = shown ? undefined : schedule?.cron;
  };

  const problem = formProblem ?? (valid?.cron && misreadingOf(valid.cron));
  return (
    <>
      <Form.Item>
        <Radio.Group
          block
          optionType="button"
          buttonStyle="solid"
          value={mode}
          options={MODES.map((value) => ({ value, label: t.modes[value], style: MODE_BUTTON }))}
          onChange={({ target }) => choose(target.value as Mode)}
        />
      </Form.Item>
      {mode === 'form' && <ScheduleBuilder value={form} onChange={build} />}
      {mode === 'cron' && (
        <CronInput
          crons={schedule?.cron === undefined && valid ? cronsOf(valid) : [schedule?.cron ?? '']}
          onChange={fire}
        />
      )}
      {mode === 'interval' && (
        <Field<number> path={['schedule', 'minutes_interval']} label={t.every.minutes} hint={t.intervalHint}>
          {({ id, value }) => (
            <InputNumber
              id={id}
              value={value || null}
              onChange={(minutes) => fire({ minutes_interval: minutes ?? 0 })}
            />
          )}
        </Field>
      )}
      {problem && <Alert type="error" title={say(problem)} style={{ marginBottom: 14 }} />}
    </>
  );
}

function CronInput(props: { crons: string[]; onChange: (firing: ScheduleSpec) => void }): ReactNode {
  const t = useMessages();
  const { definition, problemAt } = useDraft();
  const problem = problemAt(['schedule', 'cron']);
  const isSeveral = props.crons.length > 1;
  return (
    <>
      <Form.Item
        label={t.cron}
        htmlFor="schedule-cron"
        extra={isSeveral ? t.severalCrons : t.cronHint}
        help={problem}
        validateStatus={problem && 'error'}
      >
        <Input
          id="schedule-cron"
          style={{ fontFamily: 'var(--mono)' }}
          value={isSeveral ? '' : props.crons[0]}
          onChange={({ target }) => props.onChange({ cron: target.value })}
        />
      </Form.Item>
      {(ownSchedule(definition.schedule)?.day_match ?? problem?.includes('day_match')) && (
        <ChoiceField path={['schedule', 'day_match']} label={t.dayMatch} choices={t.dayMatches} />
      )}
    </>
  );
}
