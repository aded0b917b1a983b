/** `idle` is a wait that has not begun, or whose instance is held back by something else. */
export const WAIT_STATES = ['idle', 'probing', 'met', 'waived'] as const;
export type WaitState = (typeof WAIT_STATES)[number];

/** `broken` is a probe that could not be made, as with a wrong password. */
export const PROBE_OUTCOMES = ['met', 'not_yet', 'broken'] as const;
export type ProbeOutcome = (typeof PROBE_OUTCOMES)[number];
