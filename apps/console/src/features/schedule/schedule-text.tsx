import { cronOfForm, formOfSchedule } from '@daywheel/core/schedule/cron-form';
import type { ScheduleSpec } from '@daywheel/core/schedule/pattern';
import cronstrue from 'cronstrue';
import 'cronstrue/locales/zh_CN';
import type { ReactNode } from 'react';
import { defineMessages, plural } from '../../i18n/messages';

const useMessages = defineMessages({
  en: {
    locale: 'en',
    daily: (time: string) => `Every day at ${time}`,
    interval: (minutes: number) => `Every ${plural(minutes, 'minute')}`,
    dayMatch: { both: ' (date and weekday)', either: ' (date or weekday)' },
  },
  zh: {
    locale: 'zh_CN',
    daily: (time) => `每天 ${time}`,
    interval: (minutes) => `每 ${minutes} 分钟`,
    dayMatch: { both: '（日期与星期同时满足）', either: '（日期或星期满足其一）' },
  },
});

/** Null for an interval that no cron expression can give. */
export function cronOf(spec: ScheduleSpec): string | null {
  if (spec.cron) return spec.cron;
  const form = formOfSchedule(spec);
  return form && cronOfForm(form);
}

/** A valid schedule, as a sentence. */
export function ScheduleText({ spec }: { spec: ScheduleSpec }): ReactNode {
  const t = useMessages();
  if (spec.minutes_interval) return t.interval(spec.minutes_interval);
  const form = formOfSchedule(spec);
  if (form?.days.kind === 'all' && form.times.kind === 'once') return t.daily(form.times.at);
  const cron = cronOf(spec) ?? '';
  try {
    const sentence = cronstrue.toString(cron, { locale: t.locale, use24HourTimeFormat: true });
    return sentence + (!form && spec.day_match ? t.dayMatch[spec.day_match] : '');
  } catch {
    // The library knows fewer spellings than the scheduler does.
    return <code>{cron}</code>;
  }
}
