import { taskNameSchema } from '@daywheel/core/definition/task';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { Engine } from '@daywheel/engine/runtime/engine';
import { changePool, listPools } from '@daywheel/engine/scheduling/dispatch/pools';
import { listProjectLoads, setProjectLimit } from '@daywheel/engine/scheduling/dispatch/project-limits';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { parseInput } from '../http/input';

@Controller()
export class PoolsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('GET /pools')
  async pools(): Answer<'GET /pools'> {
    const pools = await listPools(this.engine);
    return pools.map((pool) => ({ ...pool, isolationGap: parseMessage(pool.isolationGap) }));
  }

  @Endpoint('PUT /pools/:pool')
  change({ params, body }: Call<'PUT /pools/:pool'>): Answer<'PUT /pools/:pool'> {
    return changePool(this.engine, parseInput(taskNameSchema, params.pool), body);
  }

  @Endpoint('GET /project-limits')
  projectLimits({ actor }: Call<'GET /project-limits'>): Answer<'GET /project-limits'> {
    return listProjectLoads(this.engine, actor, (id) => actor.hasInAnyEnvironment('viewer', id));
  }

  @Endpoint('PUT /projects/:project/limit')
  limitProject({ reply, body }: Call<'PUT /projects/:project/limit'>): Promise<void> {
    return setProjectLimit(this.engine, reply.request.project!.id, body.limit);
  }
}
