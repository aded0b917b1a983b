import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { runNow, type RunRequest } from '@daywheel/engine/features/publishing/run-now';
import { previewRun, startRun } from '@daywheel/engine/features/runs/start';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { findTask } from '../tasks/find-task';

const RUN = 'POST /projects/:project/tasks/:task/run';
const PREVIEW = 'POST /projects/:project/tasks/:task/run-preview';
const TEST_RUN = 'POST /projects/:project/tasks/:task/test-run';

@Controller()
export class RunsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(RUN)
  async run(call: Call<typeof RUN>): Answer<typeof RUN> {
    const { downstream, key } = call.body;
    return startRun(this.engine, { ...(await this.requestOf(call, false)), downstream, key });
  }

  @Endpoint(PREVIEW)
  async preview(call: Call<typeof PREVIEW>): Answer<typeof PREVIEW> {
    const { downstream, key, draft } = call.body;
    if (draft && (downstream || key !== undefined)) throw new Refusal('invalid', msg('draft_runs_alone'));
    if (draft && !call.actor.has('developer', call.project.id))
      throw new Refusal('forbidden', msg('draft_run_needs_developer'));
    return previewRun(this.engine, { ...(await this.requestOf(call, draft)), downstream, key });
  }

  @Endpoint(TEST_RUN)
  async testRun(call: Call<typeof TEST_RUN>): Answer<typeof TEST_RUN> {
    return { id: await runNow(this.engine, await this.requestOf(call, true)) };
  }

  private async requestOf(
    { project, params, body, actor }: Call<typeof TEST_RUN>,
    isTest: boolean,
  ): Promise<RunRequest> {
    const task = await findTask(this.engine, project, params.task);
    const draft = isTest || (!task.published && actor.has('developer', project.id));
    return { taskId: task.id, planTime: body.time, params: body.params, draft, actor };
  }
}
