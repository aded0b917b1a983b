import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { matchingInstances, matchingTasks } from './selections';

const INSTANCES = 'POST /projects/:project/instance-matches';
const TASK_NAMES = 'POST /projects/:project/task-matches';

/** Tells the console which ticked rows still match its filter, since it sees only one page of the list. */
@Controller()
export class SelectionsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(INSTANCES)
  instances({ project, body: { filter, ids } }: Call<typeof INSTANCES>): Answer<typeof INSTANCES> {
    return matchingInstances(this.engine, project.id, filter, ids);
  }

  @Endpoint(TASK_NAMES)
  tasks({ project, body: { filter, tasks } }: Call<typeof TASK_NAMES>): Answer<typeof TASK_NAMES> {
    return matchingTasks(this.engine, project.id, filter, tasks);
  }
}
