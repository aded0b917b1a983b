import type { Area } from '../entry';

export const schedule = {} satisfies Area;
