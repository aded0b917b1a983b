import { z } from 'zod';
import { orIssue } from '../definition/fields';
import { INSTANCE_STATES } from '../lifecycle/states';
import { MAX_PAGE_SIZE } from '../limits';
import type { Translation } from '../messages/answers';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { parseDate } from '../time/date';

/** ISO 8601, with the offset of the task's zone. */
export const timeSchema = z.string().meta({ format: 'date-time' });

export const dateSchema = z
  .string()
  .max(40)
  .transform((text, context) => orIssue(context, () => parseDate(text)));

export const idSchema = z.int().positive();

export const userNameSchema = z
  .string()
  .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_.@-]{0,99}$/u, serializeMessage(msg('invalid_user_name')));

export const searchSchema = z.string().trim().max(200);

export const pageSizeSchema = z.int().min(1).max(MAX_PAGE_SIZE).default(50);

export const cursorFields = {
  after: z.string().optional().describe('The `next` of the page before'),
  limit: pageSizeSchema,
};

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export function pageOf<Item extends z.ZodType>(item: Item): z.ZodType<Page<z.output<Item>>> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}

/** States that no instance is in are left out. */
export const stateCountsSchema = z.partialRecord(z.enum(INSTANCE_STATES), z.int());
export type StateCounts = z.infer<typeof stateCountsSchema>;

/** A message, which the server translates as it answers. */
export const messageSchema: z.ZodType<Translation> = z.string();

export const problemSchema = z.object({
  message: messageSchema,
  file: z.string().optional(),
  line: z.int().optional(),
  task: z.string().optional(),
  path: z.array(z.union([z.string(), z.int()])).optional(),
});
