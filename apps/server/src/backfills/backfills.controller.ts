import type { BackfillOperation } from '@daywheel/core/api/backfills';
import { controlBackfill } from '@daywheel/engine/features/backfill/control';
import { downstreamTree } from '@daywheel/engine/features/backfill/members';
import { listBackfills, showBackfill } from '@daywheel/engine/features/backfill/progress';
import { startBackfill } from '@daywheel/engine/features/backfill/start';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { parseWholeNumber } from '../http/input';
import { toPage } from '../http/paging';

const START = 'POST /projects/:project/backfills';
const LIST = 'GET /projects/:project/backfills';
const SHOW = 'GET /projects/:project/backfills/:backfillId';
const DOWNSTREAM = 'GET /projects/:project/tasks/:task/backfill-downstream';
const PAUSE = 'POST /projects/:project/backfills/:backfillId/pause';
const RESUME = 'POST /projects/:project/backfills/:backfillId/resume';
const CANCEL = 'POST /projects/:project/backfills/:backfillId/cancel';
const RERUN_FAILED = 'POST /projects/:project/backfills/:backfillId/rerun-failed';

@Controller()
export class BackfillsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(START)
  start({ project, body, actor }: Call<typeof START>): Answer<typeof START> {
    return startBackfill(this.engine, project.id, body, actor);
  }

  @Endpoint(LIST)
  async list({ project, query: { task, after, limit } }: Call<typeof LIST>): Answer<typeof LIST> {
    const before = after ? parseWholeNumber(after) : undefined;
    const backfills = await listBackfills(this.engine, project.id, { task, before, limit: limit + 1 });
    return toPage(
      backfills,
      limit,
      (backfill) => backfill,
      ({ id }) => id,
    );
  }

  @Endpoint(SHOW)
  show({ project, params }: Call<typeof SHOW>): Answer<typeof SHOW> {
    return showBackfill(this.engine, project.id, params.backfillId);
  }

  @Endpoint(DOWNSTREAM)
  downstream({ project, params }: Call<typeof DOWNSTREAM>): Answer<typeof DOWNSTREAM> {
    return downstreamTree(this.engine, project.id, params.task);
  }

  @Endpoint(PAUSE)
  pause(call: Call<typeof PAUSE>): Answer<typeof PAUSE> {
    return this.control('pause', call);
  }

  @Endpoint(RESUME)
  resume(call: Call<typeof RESUME>): Answer<typeof RESUME> {
    return this.control('resume', call);
  }

  @Endpoint(CANCEL)
  cancel(call: Call<typeof CANCEL>): Answer<typeof CANCEL> {
    return this.control('cancel', call);
  }

  @Endpoint(RERUN_FAILED)
  rerunFailed(call: Call<typeof RERUN_FAILED>): Answer<typeof RERUN_FAILED> {
    return this.control('rerun-failed', call);
  }

  private control(
    operation: BackfillOperation,
    { project, params, body, actor }: Call<typeof PAUSE>,
  ): Answer<typeof PAUSE> {
    return controlBackfill(this.engine, {
      ...body,
      projectId: project.id,
      id: params.backfillId,
      operation,
      actor,
    });
  }
}
