import { TASK_TYPES } from '@daywheel/core/definition/types/table';
import { TASKS } from '@daywheel/engine/lifecycle/reads/task-filter';

const DRAFT_TYPE = `CASE ${TASK_TYPES.map((type) => `WHEN t.draft ? '${type}' THEN '${type}'`).join(' ')} END`;

export const TASKS_IN_PROJECTS = `${TASKS} JOIN project p ON p.id = t.project_id`;

/** The columns of a `TaskRef`, from `TASKS_IN_PROJECTS`. */
export const TASK_REF = `t.id, p.name AS project, t.name, t.state,
  /* not null */ coalesce(v.type, ${DRAFT_TYPE}) AS type, v.frequency`;
