import { readDays } from '../../src/calendar/read-days';
import { translate } from '../../src/messages/message';

export const NOW = Date.parse('2027-01-01');
export const read = (text, order?, answers?) =>
  readDays(text, NOW, order, answers).days.map(({ date, working }) => `${date}${working ? ' work' : ''}`);
/** Each event's lines are joined by `|`. */
export const ics = (...events) =>
  [
    'BEGIN:VCALENDAR',
    ...events.flatMap((lines) => ['BEGIN:VEVENT', ...lines.split('|'), 'END:VEVENT']),
    'END:VCALENDAR',
  ].join('\r\n');

export function refusalOf(text) {
  try {
    return `read as ${read(text).join()}`;
  } catch (error) {
    return [
      error.message,
      ...error.problems.map(({ line, message }) => `${line}: ${translate(message, 'en')}`),
    ].join(' ');
  }
}
