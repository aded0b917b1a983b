import { constants } from 'node:fs';
import { open } from 'node:fs/promises';

/**
 * The text of a file that a task wrote, or null if it has more than `limit` bytes. The task has fewer rights
 * than the worker, and may have put a link or a pipe in the file's place.
 */
export async function readLeftByTask(path: string, limit: number): Promise<string | null> {
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return (await file.stat()).size > limit ? null : await file.readFile('utf8');
  } finally {
    await file.close();
  }
}
