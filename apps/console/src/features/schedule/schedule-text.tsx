import { cronsOf, formOfSchedule, type FormTimes } from '@daywheel/core/schedule/cron-form';
import type { MonthDate } from '@daywheel/core/schedule/forms';
import type { ScheduleSpec } from '@daywheel/core/schedule/pattern';
import cronstrue from 'cronstrue';
import 'cronstrue/locales/zh_CN';
import type { ReactNode } from 'react';
import { defineMessages, plural } from '../../i18n/messages';
import { useWeekdays } from './weekdays';

const ORDINAL_ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };
const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });
const ordinal = (date: MonthDate): string =>
  date === 'L' ? 'last day' : `${date}${ORDINAL_ENDINGS[ordinals.select(date)] ?? 'th'}`;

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
    every: {
      minutes: (count: number) => (count === 1 ? 'Every minute' : `Every ${plural(count, 'minute')}`),
      hours: (count: number) => (count === 1 ? 'Every hour' : `Every ${plural(count, 'hour')}`),
    },
    between: (every: string, from: string, to: string) => `${every} from ${from} to ${to}`,
    onWeekdays: (times: string, days: string[]) => `${times}, on ${days.join(', ')}`,
    onDates: (times: string, dates: MonthDate[]) =>
      `${times}, on the ${dates.map(ordinal).join(', ')} of the month`,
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
    every: { minutes: (count) => `每 ${count} 分钟`, hours: (count) => `每 ${count} 小时` },
    between: (every, from, to) => `${from} 至 ${to} ${every}`,
    onWeekdays: (times, days) => `每${days.join('、')}，${times}`,
    onDates: (times, dates) =>
      `每月 ${dates.map((date) => (date === 'L' ? '最后一天' : `${date} 日`)).join('、')}，${times}`,
    dayMatch: { both: '（日期与星期同时满足）', either: '（日期或星期满足其一）' },
  },
});

function isAllDay({ from, to }: Exclude<FormTimes, { kind: 'once' }>): boolean {
  return from === '00:00' && to >= '23:59';
}

/** The library's sentences are long, and give a repeat's hours rather than its first and last time. */
function useFiringText(spec: ScheduleSpec): string {
  const t = useMessages();
  const weekdays = useWeekdays();
  if (spec.hourly) return t.hourly(spec.hourly.replace(/:00$/, ''));
  if (spec.minutes_interval) return t.every.minutes(spec.minutes_interval);
  const form = formOfSchedule(spec);
  if (form) {
    const { days, times } = form;
    const names = days.kind === 'weekdays' && days.weekdays.map((day) => weekdays[day] ?? '');
    if (times.kind !== 'once') {
      const every = t.every[times.kind](times.every);
      const text = isAllDay(times) ? every : t.between(every, times.from, times.to);
      if (names) return t.onWeekdays(text, names);
      return days.kind === 'dates' ? t.onDates(text, days.dates) : text;
    }
    if (names) return t.weekly(names, times.at);
    if (days.kind === 'all') return (spec.calendar ? t.at : t.daily)(times.at);
  }
  const [cron = ''] = cronsOf(spec);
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
