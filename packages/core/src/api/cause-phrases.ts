import type { Outlook } from './forecast';
import { type Message, msg } from '../messages/message';

/** To follow the name of the task that is the cause. */
export const CAUSE_PHRASES: Record<NonNullable<Outlook['cause']>['kind'], Message> = {
  failed: msg('forecast_failed'),
  skipped: msg('forecast_skipped'),
  paused: msg('forecast_paused'),
  missing: msg('forecast_missing'),
  no_worker: msg('forecast_no_worker'),
  pool_reserved: msg('forecast_pool_reserved'),
  connection_limit: msg('forecast_connection_limit'),
  project_limit: msg('forecast_project_limit'),
  will_skip: msg('forecast_will_skip'),
  will_time_out: msg('forecast_will_time_out'),
  probe_failed: msg('forecast_probe_failed'),
  data: msg('forecast_data'),
  signal: msg('forecast_signal'),
  no_history: msg('forecast_no_history'),
  not_generated: msg('forecast_not_generated'),
  not_covered: msg('forecast_not_covered'),
  hidden: msg('forecast_hidden'),
};
