import { createHash } from 'node:crypto';

export const SEED = process.env.SOAK_SEED ?? '1';

/** The same choices for the same seed and purpose. */
export function randomFor(purpose: string) {
  let drawn = 0;
  const fraction = () =>
    createHash('sha256').update(`${SEED} ${purpose} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  const below = (limit: number) => Math.floor(fraction() * limit);
  return {
    below,
    chance: (odds: number) => fraction() < odds,
    pick: <T>(items: readonly T[]) => items[below(items.length)],
  };
}
