import type { CalendarPreview } from '@daywheel/core/api/calendars';
import type { PlanTimes } from '@daywheel/core/api/publish-preview';
import {
  type Calendar,
  type CalendarDay,
  DEFAULT_WEEKEND,
  mergeDays,
} from '@daywheel/core/calendar/calendar';
import { about, msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { parseWeekday, shortWeekday } from '@daywheel/core/schedule/forms';
import { dayNumber, weekdayOf } from '@daywheel/core/time/date';
import type { ClientFlags } from '../client/command';
import { previewAndConfirm } from '../client/confirm';
import { connect } from '../client/connect';
import { print, printJson } from '../client/print';
import { say, t } from '../language';
import type { MeaningFlags } from './ask-meanings';
import type { FileFlags } from './read-file';

export interface EditFlags extends ClientFlags {
  dryRun?: boolean;
}

const DAYS_OFF_SHOWN = 10;

export async function importFile(
  name: string,
  file: string,
  flags: EditFlags & FileFlags & MeaningFlags & { replace?: boolean },
): Promise<void> {
  const { readAndAsk } = await import('./ask-meanings');
  const days = await readAndAsk(file, flags);
  return edit(name, flags, (calendar) => ({
    ...calendar,
    days: mergeDays(flags.replace ? [] : calendar.days, days),
  }));
}

export async function addDates(
  name: string,
  dates: string[],
  flags: EditFlags & { working?: boolean; name?: string },
): Promise<void> {
  const days = (await typedDays(dates)).map((day) => ({
    ...day,
    working: flags.working ?? day.working,
    name: flags.name ?? day.name,
  }));
  return edit(name, flags, (calendar) => ({ ...calendar, days: mergeDays(calendar.days, days) }));
}

export async function removeDates(name: string, dates: string[], flags: EditFlags): Promise<void> {
  const unwanted = new Set((await typedDays(dates)).map(({ date }) => date));
  return edit(name, flags, (calendar) => {
    const days = calendar.days.filter(({ date }) => !unwanted.has(date));
    if (days.length < calendar.days.length) return { ...calendar, days };
    throw new Refusal('invalid', msg('dates_not_listed', { name }));
  });
}

export function setWeekend(name: string, weekdays: string, flags: EditFlags): Promise<void> {
  const weekend = weekdays === 'none' ? [] : weekdays.split(',').map(parseWeekday);
  return edit(name, flags, (calendar) => ({ ...calendar, weekend }));
}

/** A holiday file may hold words that are not dates. On the command line such a word, as "working", is refused. */
async function typedDays(dates: string[]): Promise<CalendarDay[]> {
  const { readDays } = await import('@daywheel/core/calendar/read-days');
  return dates.flatMap((date) => readDays(date, Date.now()).days);
}

/** Shows the preview, asks, and saves. The revision keeps two editors from undoing each other. */
async function edit(name: string, flags: EditFlags, change: (calendar: Calendar) => Calendar): Promise<void> {
  const api = connect(flags);
  const params = { project: flags.project, calendar: name };
  const exists = (await api.call('GET /projects/:project/calendars', { params })).some(
    (each) => each.name === name,
  );
  const stored = exists
    ? await api.call('GET /projects/:project/calendars/:calendar', { params })
    : undefined;
  const { weekend, days } = change(stored ?? { weekend: DEFAULT_WEEKEND, days: [] });
  const show = (preview: CalendarPreview): void =>
    flags.json ? printJson([preview]) : print(describe(name, preview).join('\n'));
  const { answer, asked } = await previewAndConfirm(
    {
      send: (stage) =>
        api.call('PUT /projects/:project/calendars/:calendar', {
          params,
          body: { weekend, days, revision: stored?.revision ?? 0, ...stage },
        }),
      needsConfirming: () => true,
      show,
      question: t('ask_save'),
    },
    flags,
  );
  if (!asked) show(answer);
  if (!flags.json) print(flags.dryRun ? t('dry_run_done') : t('saved'));
}

export function weekdayNameOf(date: string): string {
  return shortWeekday(weekdayOf(dayNumber(date)));
}

function describe(name: string, preview: CalendarPreview): string[] {
  const { created, coveredUntil, followers, added, removed } = preview;
  const dates = (label: string, list: string[], shown = list.length): string[] => {
    const listed = msg('list_and_more', { items: list.slice(0, shown), more: list.length - shown });
    return list.length === 0 ? [] : [`  ${say(about(label, listed))}`];
  };
  const times = (
    task: string,
    effect: 'added' | 'removed' | 'passed',
    { count, first }: PlanTimes,
  ): string[] => (count === 0 ? [] : [`  ${t('calendar_slots', { task, count, effect, first: first[0]! })}`]);
  return [
    t('calendar_heading', { name, created, until: coveredUntil }),
    ...(preview.weekendChanged ? ['  ' + t('weekend_changes')] : []),
    ...dates(t('now_off'), preview.becomeOff, DAYS_OFF_SHOWN),
    ...dates(t('now_working'), preview.becomeWorking),
    ...preview.workingDays.map(
      (day) =>
        '  ' +
        t('listed_as_working', {
          date: day.date,
          weekday: weekdayNameOf(day.date),
          name: day.name,
        }).trimEnd(),
    ),
    ...preview.tasks.flatMap((task) => [
      ...times(task.task, 'added', task.added),
      ...times(task.task, 'removed', task.removed),
      ...times(task.task, 'passed', task.passed),
    ]),
    t('calendar_followers', { tasks: followers, added, removed }),
  ];
}
