import type { Area } from '../entry';

export const attempts = {} satisfies Area;
