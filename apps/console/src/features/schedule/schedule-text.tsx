import { cronOfForm, formOfSchedule } from '@daywheel/core/schedule/cron-form';
import type { ScheduleSpec } from '@daywheel/core/schedule/pattern';
import cronstrue from 'cronstrue';
import 'cronstrue/locales/zh_CN';
import type { ReactNode } from 'react';
import { defineMessages, plural } from '../../i18n/messages';
import { MONDAY_FIRST, useWeekdays } from './weekdays';

const useMessages = defineMessages({
  en: {
    locale: 'en',
    daily: (time: string) => `Every day at ${time}`,
    workingDay: (calendar: string, nth?: number) => {
      if (!nth) return `, on working days of ${calendar}`;
      const place =
        nth > 0
          ? `working day ${nth}`
          : nth === -1
            ? 'the last working day'
            : `working day ${-nth} from the end`;
      return `, on ${place} of the month (${calendar})`;
    },
    hourly: (time: string) => `Every hour at :${time}`,
    weekly: (days: string[], time: string) => `${days.join(', ')} at ${time}`,
    at: (time: string) => `At ${time}`,
    interval: (minutes: number) => `Every ${plural(minutes, 'minute')}`,
    dayMatch: { both: ' (date and weekday)', either: ' (date or weekday)' },
  },
  zh: {
    locale: 'zh_CN',
    daily: (time) => `每天 ${time}`,
    workingDay: (calendar, nth) =>
      nth
        ? `，每月${nth < 0 ? '倒数' : ''}第 ${Math.abs(nth)} 个工作日（${calendar}）`
        : `，仅 ${calendar} 的工作日`,
    hourly: (time) => `每小时 ${time.replace(':', ' 分 ')} ${time.includes(':') ? '秒' : '分'}`,
    weekly: (days, time) => `每${days.join('、')} ${time}`,
    at: (time) => time,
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

/** The usual schedules get a shorter sentence than the library would write. */
function useFiringText(spec: ScheduleSpec): string {
  const t = useMessages();
  const weekdays = useWeekdays();
  if (spec.hourly) return t.hourly(spec.hourly.replace(/:00$/, ''));
  if (spec.minutes_interval) return t.interval(spec.minutes_interval);
  const form = formOfSchedule(spec);
  if (form?.days.kind === 'all' && form.times.kind === 'once')
    return (spec.calendar ? t.at : t.daily)(form.times.at);
  if (form?.days.kind === 'weekdays' && form.times.kind === 'once') {
    const chosen = form.days.weekdays;
    const names = MONDAY_FIRST.filter((day) => chosen.includes(day)).map((day) => weekdays[day] ?? '');
    return t.weekly(names, form.times.at);
  }
  const cron = cronOf(spec) ?? '';
  try {
    const sentence = cronstrue.toString(cron, { locale: t.locale, use24HourTimeFormat: true });
    return sentence + (!form && spec.day_match ? t.dayMatch[spec.day_match] : '');
  } catch {
    // The library knows fewer spellings than the scheduler does.
    return cron;
  }
}

/** A valid schedule, as a sentence. */
export function ScheduleText({ spec }: { spec: ScheduleSpec }): ReactNode {
  const t = useMessages();
  const text = useFiringText(spec) + (spec.calendar ? t.workingDay(spec.calendar, spec.working_day) : '');
  return <span title={text}>{text}</span>;
}
