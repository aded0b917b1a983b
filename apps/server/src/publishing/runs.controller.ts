import { parseTime } from '@daywheel/core/time/zone';
import { runNow } from '@daywheel/engine/features/publishing/run-now';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { findTask } from '../tasks/find-task';

const RUN = 'POST /projects/:project/tasks/:task/run';
const TEST_RUN = 'POST /projects/:project/tasks/:task/test-run';

@Controller()
export class RunsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(RUN)
  run(call: Call<typeof RUN>): Answer<typeof RUN> {
    return this.start(call, false);
  }

  @Endpoint(TEST_RUN)
  testRun(call: Call<typeof TEST_RUN>): Answer<typeof TEST_RUN> {
    return this.start(call, true);
  }

  private async start(
    { project, params, body, actor }: Call<typeof RUN>,
    isTest: boolean,
  ): Answer<typeof RUN> {
    const task = await findTask(this.engine, project, params.task);
    const draft = isTest || (!task.published && actor.has('developer', project.id));
    const zone = draft && task.draft ? (task.draft.timezone ?? project.timezone) : task.timezone;
    const planTime = body.time === undefined ? undefined : parseTime(body.time, zone);
    return {
      id: await runNow(this.engine, { taskId: task.id, planTime, params: body.params, draft, actor }),
    };
  }
}
