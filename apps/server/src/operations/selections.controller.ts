import { idsOf } from '@daywheel/core/ids-of';
import { Parameters } from '@daywheel/engine/database/parameters';
import { Engine } from '@daywheel/engine/engine';
import { instanceFilterSql } from '@daywheel/engine/filters/instance-filter';
import { taskFilterSql, TASKS } from '@daywheel/engine/filters/task-filter';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { listedTasksSql } from '../tasks/task-list';

const INSTANCES = 'POST /projects/:project/instance-matches';
const TASK_NAMES = 'POST /projects/:project/task-matches';

/** A page cannot tell a ticked row that has left its list from one that has moved to another page. */
@Controller()
export class SelectionsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(INSTANCES)
  async instances({ project, body: { filter, ids } }: Call<typeof INSTANCES>): Answer<typeof INSTANCES> {
    const { task, search, owner, tag } = filter;
    const parameters = new Parameters();
    const rows = await this.engine.query<{ id: number }>(
      `SELECT i.id FROM ${TASKS} JOIN instance i ON i.task_id = t.id
       WHERE i.id = ANY(${parameters.add(ids)}::bigint[]) AND ${instanceFilterSql(project.id, filter, parameters)}
         AND ${taskFilterSql(project.id, { search, owner, tag }, parameters)}
         ${task ? `AND t.name = ${parameters.add(task)}` : ''} ORDER BY i.id`,
      parameters.values,
    );
    return idsOf(rows);
  }

  @Endpoint(TASK_NAMES)
  async tasks({ project, body: { filter, tasks } }: Call<typeof TASK_NAMES>): Answer<typeof TASK_NAMES> {
    const parameters = new Parameters();
    const rows = await this.engine.query<{ name: string }>(
      `SELECT t.name FROM ${TASKS} WHERE t.name = ANY(${parameters.add(tasks)})
         AND ${listedTasksSql(project.id, filter, parameters)}
       ORDER BY t.name`,
      parameters.values,
    );
    return rows.map(({ name }) => name);
  }
}
