import { cancelRunGroup, rerunRunGroup, showRunGroup } from '@daywheel/engine/features/runs/group';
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
  cancel({ params, body, actor }: Call<typeof CANCEL>): Answer<typeof CANCEL> {
    return cancelRunGroup(this.engine, { ...body, id: params.instanceId, actor });
  }

  @Endpoint(RERUN)
  rerun({ params, body, actor }: Call<typeof RERUN>): Answer<typeof RERUN> {
    return rerunRunGroup(this.engine, { ...body, id: params.instanceId, actor });
  }
}
