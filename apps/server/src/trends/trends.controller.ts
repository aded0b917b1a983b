import { poolTrends } from '@daywheel/engine/features/trends/pool-trends';
import { rankTasks } from '@daywheel/engine/features/trends/task-trends';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';

const TASKS = 'GET /projects/:project/trends/tasks';
const POOLS = 'GET /projects/:project/trends/pools';

@Controller()
export class TrendsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(TASKS)
  tasks({ project, query }: Call<typeof TASKS>): Answer<typeof TASKS> {
    return rankTasks(this.engine, project, query);
  }

  @Endpoint(POOLS)
  pools({ project, query }: Call<typeof POOLS>): Answer<typeof POOLS> {
    return poolTrends(this.engine, project, query.days);
  }
}
