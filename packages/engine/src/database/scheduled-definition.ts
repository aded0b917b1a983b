/** The definition of the version `v`, with `schedule: upstream` replaced by the schedule that it stands for. */
export const SCHEDULED_DEFINITION = `CASE WHEN v.followed_schedule IS NULL THEN v.definition
  ELSE v.definition || jsonb_build_object('schedule', v.followed_schedule, 'timezone', v.timezone) END`;
