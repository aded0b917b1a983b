import type { Area } from '../entry';

export const parameters = {} satisfies Area;
