import { taskNameSchema } from '@daywheel/core/definition/task';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { Engine } from '@daywheel/engine/runtime/engine';
import { listPools, listWorkers, setPoolLimit } from '@daywheel/engine/scheduling/dispatch/pools';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { parseInput } from '../http/input';

function withGap<Row extends { isolationGap: string | null }>(row: Row) {
  return { ...row, isolationGap: parseMessage(row.isolationGap) };
}

@Controller()
export class PoolsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('GET /workers')
  workers(): Answer<'GET /workers'> {
    return listWorkers(this.engine).then((workers) => workers.map(withGap));
  }

  @Endpoint('GET /pools')
  pools(): Answer<'GET /pools'> {
    return listPools(this.engine).then((pools) => pools.map(withGap));
  }

  @Endpoint('PUT /pools/:pool')
  setLimit({ params, body }: Call<'PUT /pools/:pool'>): Answer<'PUT /pools/:pool'> {
    return setPoolLimit(this.engine, parseInput(taskNameSchema, params.pool), body.limit);
  }
}
