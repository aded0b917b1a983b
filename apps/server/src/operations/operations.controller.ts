import { operateOnInstance, operateOnInstances } from '@daywheel/engine/features/operations/on-instances';
import { operateOnTask, operateOnTasks } from '@daywheel/engine/features/operations/on-tasks';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';

const INSTANCE = 'POST /instances/:instanceId/operations';
const INSTANCES = 'POST /projects/:project/instance-operations';
const TASK = 'POST /projects/:project/tasks/:task/operations';
const TASKS = 'POST /projects/:project/task-operations';

@Controller()
export class OperationsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(INSTANCE)
  onInstance({ project, params, body, actor }: Call<typeof INSTANCE>): Answer<typeof INSTANCE> {
    return operateOnInstance(this.engine, params.instanceId, { ...body, projectId: project.id, actor });
  }

  @Endpoint(INSTANCES)
  onInstances({ project, body, actor }: Call<typeof INSTANCES>): Answer<typeof INSTANCES> {
    return operateOnInstances(this.engine, { ...body, projectId: project.id, actor });
  }

  @Endpoint(TASK)
  onTask({ project, params, body, actor }: Call<typeof TASK>): Answer<typeof TASK> {
    return operateOnTask(this.engine, params.task, { ...body, projectId: project.id, actor });
  }

  @Endpoint(TASKS)
  onTasks({ project, body, actor }: Call<typeof TASKS>): Answer<typeof TASKS> {
    return operateOnTasks(this.engine, { ...body, projectId: project.id, actor });
  }
}
