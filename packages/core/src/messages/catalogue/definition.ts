import type { Area } from '../entry';

export const definition = {} satisfies Area;
