import type { Area } from '../entry';

export const workflow = {} satisfies Area;
