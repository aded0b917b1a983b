import type { Page } from '@daywheel/core/api/fields';
import { MAX_PAGE_SIZE } from '@daywheel/core/limits';

/** Reads pages until there are `wanted` items, or no more. */
export async function readPages<Item>(
  wanted: number,
  read: (cursor: { after?: string; limit: number }) => Promise<Page<Item>>,
): Promise<Page<Item>> {
  const items: Item[] = [];
  let next: string | null = null;
  do {
    const page: Page<Item> = await read({
      after: next ?? undefined,
      limit: Math.min(MAX_PAGE_SIZE, wanted - items.length),
    });
    items.push(...page.items);
    next = page.next;
  } while (next !== null && items.length < wanted);
  return { items, next };
}
