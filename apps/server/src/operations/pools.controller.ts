import { taskNameSchema } from '@daywheel/core/definition/task';
import { Engine } from '@daywheel/engine/runtime/engine';
import { listPools, listWorkers, setPoolLimit } from '@daywheel/engine/scheduling/dispatch/pools';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { parseInput } from '../http/input';

@Controller()
export class PoolsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('GET /workers')
  workers(): Answer<'GET /workers'> {
    return listWorkers(this.engine);
  }

  @Endpoint('GET /pools')
  pools(): Answer<'GET /pools'> {
    return listPools(this.engine);
  }

  @Endpoint('PUT /pools/:pool')
  setLimit({ params, body }: Call<'PUT /pools/:pool'>): Answer<'PUT /pools/:pool'> {
    return setPoolLimit(this.engine, parseInput(taskNameSchema, params.pool), body.limit);
  }
}
