import type { S3Folder } from '@daywheel/connectors/s3';
import { messageOfError } from '@daywheel/core/error-cause';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

/** A stretch of a log that has moved to the log store. */
export interface LogObject {
  position: number;
  size: number;
  /** Where the store was at the time. The key is below that. */
  store: string;
  key: string;
}

/**
 * The bytes of an object between two positions of its log. They are sought in the present store, whichever it was
 * written to, so objects may be copied to a new bucket.
 */
export async function readObject(
  present: S3Folder | undefined,
  { position, store, key }: LogObject,
  from: number,
  to: number,
): Promise<Buffer> {
  if (!present) throw new Refusal('conflict', msg('log_store_not_set', { store }));
  const { location } = present;
  try {
    return await present.get(key, from - position, to - position);
  } catch (error) {
    const cause = messageOfError(error);
    if (location !== store)
      throw new Refusal('conflict', msg('log_store_changed', { store, location, cause }));
    throw new Refusal('conflict', msg('log_store_unreadable', { store, key, cause }));
  }
}
