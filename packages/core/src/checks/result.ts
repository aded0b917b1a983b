export const CHECK_SEVERITIES = ['error', 'warn'] as const;
export type CheckSeverity = (typeof CHECK_SEVERITIES)[number];

/** `broken` is a check that could not be made, as with bad SQL. */
export const CHECK_OUTCOMES = ['passed', 'failed', 'broken'] as const;
export type CheckOutcome = (typeof CHECK_OUTCOMES)[number];

/** The first rows that a check objects to. */
export interface OffendingRows {
  columns: string[];
  rows: (string | null)[][];
}

/** As a worker reports it, and as it is stored. */
export interface CheckResult {
  name: string;
  severity: CheckSeverity;
  outcome: CheckOutcome;
  /** What was measured, with the database's own digits. */
  value: string | null;
  /** With its placeholders and the previous measure filled in. */
  expected: string;
  /** Serialized. What is wrong, unless it passed. */
  message: string | null;
  offending: OffendingRows | null;
}

/** What a result is called where it is shown. A check that only warns does not fail. */
export function verdictOf({
  outcome,
  severity,
}: Pick<CheckResult, 'outcome' | 'severity'>): CheckOutcome | 'warned' {
  return outcome === 'failed' && severity === 'warn' ? 'warned' : outcome;
}

/** The instance has been rerun since it was last checked, is about to be, or was skipped in a rerun. */
export function areOfEarlierRun(instance: {
  state: string;
  attempts: number;
  checks: { attempt: number }[];
}): boolean {
  const { state, attempts, checks } = instance;
  return checks[0]?.attempt !== attempts || ['waiting', 'queued', 'paused', 'skipped'].includes(state);
}
