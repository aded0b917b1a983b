import { accounts } from './catalogue/accounts';
import { alerts } from './catalogue/alerts';
import { attempts } from './catalogue/attempts';
import { backfills } from './catalogue/backfills';
import { calendars } from './catalogue/calendars';
import { changes } from './catalogue/changes';
import { cli } from './catalogue/cli';
import { cliReports } from './catalogue/cli-reports';
import { containers } from './catalogue/containers';
import { credentials } from './catalogue/credentials';
import { definition } from './catalogue/definition';
import { failures } from './catalogue/failures';
import { findings } from './catalogue/findings';
import { forecast } from './catalogue/forecast';
import { general } from './catalogue/general';
import { http } from './catalogue/http';
import { launcher } from './catalogue/launcher';
import { operations } from './catalogue/operations';
import { parameters } from './catalogue/parameters';
import { pools } from './catalogue/pools';
import { publishing } from './catalogue/publishing';
import { schedule } from './catalogue/schedule';
import { taskTypes } from './catalogue/task-types';
import { workerProtocol } from './catalogue/worker-protocol';
import { workflow } from './catalogue/workflow';

/** Every message, by its code. Codes are stored and given to clients, so one keeps its name and parameters. */
export const CATALOGUE = {
  ...accounts,
  ...alerts,
  ...attempts,
  ...backfills,
  ...calendars,
  ...changes,
  ...cli,
  ...cliReports,
  ...containers,
  ...credentials,
  ...definition,
  ...failures,
  ...findings,
  ...forecast,
  ...general,
  ...http,
  ...launcher,
  ...operations,
  ...parameters,
  ...pools,
  ...publishing,
  ...schedule,
  ...taskTypes,
  ...workerProtocol,
  ...workflow,
};
