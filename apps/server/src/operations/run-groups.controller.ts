import { operateOnRunGroup } from '@daywheel/engine/features/operations/on-run-group';
import { showRunGroup } from '@daywheel/engine/features/runs/group';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';

const SHOW = 'GET /instances/:instanceId/run-group';
const CANCEL = 'POST /instances/:instanceId/run-group/cancel';
const RERUN = 'POST /instances/:instanceId/run-group/rerun';

@Controller()
export class RunGroupsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(SHOW)
  show({ params, actor }: Call<typeof SHOW>): Answer<typeof SHOW> {
    return showRunGroup(this.engine, params.instanceId, actor);
  }

  @Endpoint(CANCEL)
  cancel({ project, params, body, actor }: Call<typeof CANCEL>): Answer<typeof CANCEL> {
    return operateOnRunGroup(this.engine, {
      ...body,
      operation: 'cancel',
      id: params.instanceId,
      projectId: project.id,
      actor,
    });
  }

  @Endpoint(RERUN)
  rerun({ project, params, body, actor }: Call<typeof RERUN>): Answer<typeof RERUN> {
    return operateOnRunGroup(this.engine, {
      ...body,
      operation: 'rerun',
      id: params.instanceId,
      projectId: project.id,
      actor,
    });
  }
}
