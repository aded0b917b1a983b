// A large change is carried out over many transactions. Meanwhile its tasks are frozen: they start nothing and are
// not generated, so nothing acts on a change that is half done.

/** The subquery runs once for a statement, and each row costs a binary search. */
const FROZEN_TASKS = "(SELECT range_agg(ids) FROM change, unnest(frozen) ids WHERE state = 'carrying_out')";

/** True if the task whose id is in this column is frozen. */
export const isFrozen = (taskId: string): string => `((${FROZEN_TASKS} @> ${taskId}) IS TRUE)`;
