import type { Area } from '../entry';

export const calendars = {} satisfies Area;
