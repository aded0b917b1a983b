import { type Keep, retention } from '../../src/features/retention/retention';
import type { World } from './world';

/** One whole pass of retention. What is not named is kept for good. */
export async function sweep({ engine }: World, keep: Partial<Keep>) {
  const duty = retention({ logs: Infinity, instances: Infinity, audit: Infinity, ...keep });
  while ((await duty.run(engine)) !== duty.every);
}
