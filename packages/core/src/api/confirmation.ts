import { z } from 'zod';
import { MAX_BULK_ITEMS } from '../limits';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';

const FINGERPRINT = new RegExp(`^\\d{1,15}\\.(?:\\d{1,15}-){0,${MAX_BULK_ITEMS}}\\.[\\w-]*(?:\\.[\\w-]+)?$`);

/** In the body of every request that has a preview. */
export const confirmationFields = {
  dryRun: z.boolean().default(false).describe('Only preview it'),
  fingerprint: z
    .string()
    .refine((text) => FINGERPRINT.test(text), serializeMessage(msg('invalid_fingerprint')))
    .optional()
    .describe('From the preview: do no more than it showed, or answer 412 with a new `preview`'),
};

export interface Confirmable {
  dryRun?: boolean;
  fingerprint?: string;
}

/** In the answer to such a request. */
export const previewFields = {
  fingerprint: z.string().optional().describe('Of a dry run: send it with the real request'),
};

export type Previewed = Pick<Confirmable, 'fingerprint'>;
