import { shortWeekday } from '@daywheel/core/schedule/forms';
import { DATE_ORDERS } from '@daywheel/core/time/date';
import type { Command } from 'commander';
import { addDates, importFile, removeDates, setWeekend, weekdayNameOf } from '../calendars/edit';
import {
  changingCommand,
  clientCommand,
  type ClientFlags,
  commandGroup,
  oneOf,
  positiveNumber,
} from '../client/command';
import { confirm } from '../client/confirm';
import { connect } from '../client/connect';
import { print, printJson, printList } from '../client/print';
import { t } from '../language';

export function registerCalendars(program: Command): void {
  const group = commandGroup(program, 'calendar', 'manage business calendars');
  const editing = (usage: string, description: string): Command =>
    changingCommand(group, usage, description).option(
      '--dry-run',
      'show what would change, and change nothing',
    );

  clientCommand(group, 'list', "list the project's calendars").action(list);
  clientCommand(group, 'show <name>', "list a calendar's holidays and extra working days")
    .option('--year <year>', 'only this year', positiveNumber)
    .action(show);
  editing(
    'import <name> <file>',
    'add the dates in an ICS, CSV or text file; creates the calendar if it is new',
  )
    .option('--replace', 'drop the dates that the file does not list')
    .option('--encoding <name>', 'such as gbk, big5, shift_jis or utf-16 (default: utf-8)')
    .option('--date-order <order>', 'for dates like 1/5/2027: day_first or month_first', oneOf(DATE_ORDERS))
    .option(
      '--as-holiday <label>',
      'read the rows with this unclear label as holidays; may be repeated',
      labels,
    )
    .option('--as-working <label>', 'read them as working days', labels)
    .option('--leave-out <label>', 'leave them out', labels)
    .action(importFile);
  editing('add <name> <dates...>', 'add holidays, each a date or a range like 2027-10-01..2027-10-07')
    .option('--working', 'add them as extra working days')
    .option('--name <text>', 'what they are called')
    .action(addDates);
  editing('remove <name> <dates...>', 'take dates off the list').action(removeDates);
  editing(
    'weekend <name> <weekdays>',
    'set the days that are off every week, such as fri,sat or none',
  ).action(setWeekend);
  changingCommand(group, 'delete <name>', 'delete a calendar that no task follows').action(remove);
}

const labels = (label: string, earlier: string[] = []): string[] => [...earlier, label];

async function list(flags: ClientFlags): Promise<void> {
  printList(
    await connect(flags).call('GET /projects/:project/calendars', { params: { project: flags.project } }),
    {
      name: (calendar) => calendar.name,
      weekend: (calendar) => calendar.weekend.map(shortWeekday).join() || 'none',
      holidays: (calendar) => calendar.holidays,
      'extra working days': (calendar) => calendar.extraWorkingDays,
      'covered until': ({ coveredUntil, runningOut }) =>
        runningOut ? t('calendar_running_out', { until: coveredUntil! }) : coveredUntil,
      tasks: (calendar) => calendar.tasks,
    },
    flags,
  );
}

async function show(calendar: string, flags: ClientFlags & { year?: number }): Promise<void> {
  const params = { project: flags.project, calendar };
  const { days } = await connect(flags).call('GET /projects/:project/calendars/:calendar', { params });
  printList(
    days.filter(({ date }) => date.startsWith(`${flags.year ?? ''}`)),
    {
      date: (day) => day.date,
      weekday: (day) => weekdayNameOf(day.date),
      kind: (day) => (day.working ? 'working' : 'holiday'),
      name: (day) => day.name,
    },
    flags,
  );
}

async function remove(calendar: string, flags: ClientFlags): Promise<void> {
  await confirm(t('ask_delete_calendar', { name: calendar }), flags);
  await connect(flags).call('DELETE /projects/:project/calendars/:calendar', {
    params: { project: flags.project, calendar },
  });
  if (flags.json) printJson([{ name: calendar }]);
  else print(t('calendar_deleted', { name: calendar }));
}
