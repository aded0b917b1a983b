import { MAX_STEPS } from '@daywheel/core/limits';

/** `_error` and the steps under `sla` come after all others. */
export const ERROR_POSITION = MAX_STEPS + 1;
export const SLA_POSITION = MAX_STEPS + 2;

/** SQL: `step` is under `above`. The SLA steps are a tree of their own beside the run, and are left out. */
export function isUnder(step: string, above: string): string {
  return `${step}.run_id = ${above}.run_id AND ${step}.path > ${above}.path AND ${step}.path < ${above}.path || ${SLA_POSITION}`;
}
