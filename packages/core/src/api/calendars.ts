import { z } from 'zod';
import { DEFAULT_WEEKEND } from '../calendar/calendar';
import { MEANINGS } from '../calendar/questions';
import { text } from '../definition/fields';
import { MAX_CALENDAR_DAYS, MAX_CALENDAR_FILE_LENGTH, MAX_NAME_LENGTH } from '../limits';
import { DATE_ORDERS } from '../time/date-order';
import { type Confirmable, confirmationFields, previewFields } from './confirmation';
import { dateSchema, messageSchema, timeSchema } from './fields';
import { planTimesSchema } from './publish-preview';
import type { RouteTable } from './route';

const daySchema = z.object({
  date: z.string(),
  working: z.boolean().describe('True for an extra working day, false for a holiday'),
  name: z.string(),
});

const summarySchema = z.object({
  name: z.string(),
  weekend: z.array(z.int()).describe('The weekdays that are normally off; 0 is Sunday'),
  holidays: z.int(),
  extraWorkingDays: z.int(),
  coveredUntil: z
    .string()
    .nullable()
    .describe('The end of the last year that it lists; after it only the weekend is off'),
  runningOut: z.boolean(),
  tasks: z.int().describe('How many tasks follow it'),
  revision: z.int(),
  updatedAt: timeSchema,
  updatedBy: z.string(),
});
export type CalendarSummary = z.infer<typeof summarySchema>;

const changeSchema = z.object({
  weekend: z.array(z.int().min(0).max(6)).max(6).default(DEFAULT_WEEKEND),
  days: z
    .array(daySchema.extend({ date: dateSchema, name: text(MAX_NAME_LENGTH).default('') }))
    .max(MAX_CALENDAR_DAYS)
    .describe('All of its dates; of two entries for a date, the later wins'),
  revision: z
    .int()
    .min(0)
    .optional()
    .describe('The revision that was edited, 0 for a new calendar; refused if it is not current'),
  ...confirmationFields,
});
export type CalendarChange = Omit<z.infer<typeof changeSchema>, keyof Confirmable>;

const previewSchema = z.object({
  applied: z.boolean(),
  created: z.boolean(),
  weekendChanged: z.boolean(),
  becomeOff: z.array(z.string()).describe('Listed dates, old or new, that were working days'),
  becomeWorking: z.array(z.string()),
  workingDays: z.array(daySchema).describe('Every date that the change newly lists as a working day'),
  coveredUntil: z.string().nullable(),
  followers: z.int().describe('How many tasks follow the calendar'),
  added: z.int().describe('Instances created'),
  removed: z.int().describe('Instances removed'),
  tasks: z
    .array(
      z.object({
        task: z.string(),
        added: planTimesSchema,
        removed: planTimesSchema,
        passed: planTimesSchema.describe(
          'New slots of the last 31 days, which run only if they are backfilled',
        ),
      }),
    )
    .describe('The first 200 tasks that are affected'),
  ...previewFields,
});
export type CalendarPreview = z.infer<typeof previewSchema>;

const questionSchema = z.object({
  label: z.string().describe('The words that may or may not mark a working day'),
  count: z.int().describe('How many rows or events have them; the other fields are of the first'),
  date: z.string(),
  name: z.string(),
  line: z.int().optional(),
});

/** In UTF-8 and JSON, a character may take this many bytes. */
const BODY_LIMIT = 4 * MAX_CALENDAR_FILE_LENGTH;

export const calendarRoutes = {
  'GET /projects/:project/calendars': {
    summary: 'List business calendars',
    access: 'viewer',
    response: z.array(summarySchema),
  },
  'GET /projects/:project/calendars/:calendar': {
    summary: 'Show a calendar with its dates',
    access: 'viewer',
    response: summarySchema.extend({ days: z.array(daySchema) }),
  },
  'PUT /projects/:project/calendars/:calendar': {
    summary: 'Create or replace a calendar, and update the instances already generated',
    planned: true,
    access: 'developer',
    body: changeSchema,
    bodyLimit: BODY_LIMIT,
    response: previewSchema,
  },
  'DELETE /projects/:project/calendars/:calendar': {
    summary: 'Delete a calendar that no task follows',
    access: 'developer',
  },
  'POST /projects/:project/calendar-files': {
    summary: 'Read the dates in an ICS file, a CSV table or typed lines; nothing is stored',
    access: 'developer',
    readOnly: true,
    body: z.object({
      text: z.string(),
      dateOrder: z.enum(DATE_ORDERS).optional().describe('For dates like 1/5/2027'),
      answers: z
        .array(z.object({ label: z.string(), meaning: z.enum(MEANINGS) }))
        .optional()
        .describe(
          'What unclear labels mean. With this, even empty, open questions are returned and not refused.',
        ),
    }),
    bodyLimit: BODY_LIMIT,
    response: z.object({
      days: z.array(daySchema).describe('Empty while there are questions'),
      notes: z.array(messageSchema),
      questions: z.array(questionSchema).optional(),
    }),
  },
} satisfies RouteTable;
