import type { z } from 'zod';
import type { Problem } from '../refusal';

export function settingAt(path: (string | number)[]): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
}

/** A problem that names its setting, such as `depends_on[0].offset: ...`. */
export function problemOf(issue: z.core.$ZodIssue): Problem & { path: (string | number)[] } {
  const path = issue.path.map((key) => (typeof key === 'number' ? key : String(key)));
  const setting = settingAt(path);
  return {
    message: setting ? `${setting}: ${issue.message}` : issue.message,
    path: issue.code === 'unrecognized_keys' ? [...path, ...issue.keys.slice(0, 1)] : path,
  };
}
