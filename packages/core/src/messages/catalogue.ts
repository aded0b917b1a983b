import { attempts } from './catalogue/attempts';
import { calendars } from './catalogue/calendars';
import { cli } from './catalogue/cli';
import { definition } from './catalogue/definition';
import { general } from './catalogue/general';
import { http } from './catalogue/http';
import { parameters } from './catalogue/parameters';
import { schedule } from './catalogue/schedule';
import { workflow } from './catalogue/workflow';

/** Every message, by its code. Codes are stored and given to clients, so one keeps its name and parameters. */
export const CATALOGUE = {
  ...attempts,
  ...calendars,
  ...cli,
  ...definition,
  ...general,
  ...http,
  ...parameters,
  ...schedule,
  ...workflow,
};
