import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { WrittenJson } from '../http/json';
import { ServerSettings } from '../settings';
import { findTask } from '../tasks/find-task';

const INSTANCES = 'GET /projects/:project/forecast';
const BACKFILLS = 'GET /projects/:project/forecast/backfills';
const TIMELINE = 'GET /projects/:project/timeline';
const PATH = 'GET /instances/:instanceId/critical-path';

@Controller()
export class ForecastController {
  constructor(
    private readonly engine: Engine,
    private readonly settings: ServerSettings,
  ) {}

  @Endpoint(INSTANCES)
  async instances({ project, query, actor }: Call<typeof INSTANCES>): Answer<typeof INSTANCES> {
    const task = query.task === undefined ? undefined : await findTask(this.engine, project, query.task);
    const selection = { project, taskId: task?.id, ids: query.id, atRisk: query.atRisk, limit: query.limit };
    return this.settings.forecasts.ofProject(selection, actor.projectIds);
  }

  @Endpoint(BACKFILLS)
  backfills({ project, actor }: Call<typeof BACKFILLS>): Answer<typeof BACKFILLS> {
    return this.settings.forecasts.ofBackfills(project.id, actor.projectIds);
  }

  @Endpoint(TIMELINE)
  async timeline({ project, query }: Call<typeof TIMELINE>): Promise<WrittenJson> {
    return new WrittenJson(await this.settings.forecasts.timeline({ project, ...query }));
  }

  @Endpoint(PATH)
  async path({ params, actor }: Call<typeof PATH>): Answer<typeof PATH> {
    const path = await this.settings.forecasts.criticalPath(params.instanceId, actor.projectIds);
    if (!path) throw new Refusal('not_found', msg('no_such_instance', { id: params.instanceId }));
    return path;
  }
}
