import { groupBy } from '../group-by';
import type { DayChoice } from './cron';
import { shortWeekday } from './forms';

/** Standard crons that together fire at just these times, once each. The times must share their second. */
export function writeCrons(times: number[], days: DayChoice): string[] {
  const second = (times[0] ?? 0) % 60;
  const hourOf = (time: number): number => Math.floor(time / 3600);
  const minuteOf = (time: number): number => Math.floor(time / 60) % 60;
  const byHour = grids(times, hourOf, minuteOf);
  const byMinute = grids(times, minuteOf, hourOf).map(([minutes, hours]): Grid => [hours, minutes]);
  return (byMinute.length < byHour.length ? byMinute : byHour).map(([hours, minutes]) =>
    [...(second ? [second] : []), numberField(minutes, 59), numberField(hours, 23), dayFields(days)].join(
      ' ',
    ),
  );
}

/** One cron fires at each of its minutes in each of its hours. */
type Grid = [rows: number[], columns: number[]];

/** Rows that have the same columns share a grid. */
function grids(times: number[], rowOf: (time: number) => number, columnOf: (time: number) => number): Grid[] {
  const rows = groupBy(times, rowOf).map((own) => ({ row: rowOf(own[0]), columns: own.map(columnOf) }));
  return groupBy(rows, ({ columns }) => columns.join()).map((alike) => [
    alike.map(({ row }) => row).sort((a, b) => a - b),
    alike[0].columns,
  ]);
}

/** The distance between ascending values, or null if it varies or there is only one. */
export function stepOf(values: number[]): number | null {
  const [first = 0, second] = values;
  if (second === undefined) return null;
  return values.every((value, index) => value === first + index * (second - first)) ? second - first : null;
}

function numberField(values: number[], max: number): string {
  const [first, last, step] = [values[0], values.at(-1) ?? 0, stepOf(values)];
  if (!step) return values.join();
  // With a step that does not divide the hour or the day, */45 would be misread as "every 45".
  const isWhole = first === 0 && last + step === max + 1;
  if (!isWhole && values.length === 2) return values.join();
  return (isWhole ? '*' : `${first}-${last}`) + (step === 1 ? '' : `/${step}`);
}

/** Date, month and weekday. */
export function dayFields(days: DayChoice): string {
  if (days.kind === 'all') return '* * *';
  return days.kind === 'dates' ? `${days.dates.join()} * *` : `* * ${weekdayField(days.weekdays)}`;
}

/** By name, since schedulers number weekdays differently. */
export function weekdayField(weekdays: number[]): string {
  const places = weekdays.map((weekday) => weekday || 7).sort((a, b) => a - b);
  const names = places.map((place) => shortWeekday(place % 7).toLowerCase());
  // Unix cron takes no range that ends with the name of Sunday.
  const isRange = names.length > 2 && stepOf(places) === 1 && !places.includes(7);
  return isRange ? `${names[0]}-${names.at(-1)}` : names.join();
}
