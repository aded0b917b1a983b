import { Engine } from '@daywheel/engine/engine';
import { criticalPath } from '@daywheel/engine/forecast/critical-path';
import type { Forecast } from '@daywheel/engine/forecast/forecast';
import { Forecaster } from '@daywheel/engine/forecast/forecaster';
import { backfillOutlooks, projectForecast } from '@daywheel/engine/forecast/outlooks';
import { dayTimeline } from '@daywheel/engine/forecast/timeline';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { findTask } from '../tasks/find-task';

const INSTANCES = 'GET /projects/:project/forecast';
const BACKFILLS = 'GET /projects/:project/forecast/backfills';
const TIMELINE = 'GET /projects/:project/timeline';
const PATH = 'GET /instances/:instanceId/critical-path';

@Controller()
export class ForecastController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(INSTANCES)
  async instances({ project, query, actor }: Call<typeof INSTANCES>): Answer<typeof INSTANCES> {
    const task = query.task === undefined ? undefined : await findTask(this.engine, project, query.task);
    const selection = { project, taskId: task?.id, ids: query.id, atRisk: query.atRisk, limit: query.limit };
    return projectForecast(this.engine, await this.forecast(), selection, actor);
  }

  @Endpoint(BACKFILLS)
  async backfills({ project, actor }: Call<typeof BACKFILLS>): Answer<typeof BACKFILLS> {
    return backfillOutlooks(this.engine, await this.forecast(), project.id, actor);
  }

  @Endpoint(TIMELINE)
  async timeline({ project, query }: Call<typeof TIMELINE>): Answer<typeof TIMELINE> {
    return dayTimeline(this.engine, await this.forecast(), { project, ...query });
  }

  @Endpoint(PATH)
  path({ params, actor }: Call<typeof PATH>): Answer<typeof PATH> {
    return criticalPath(this.engine, params.instanceId, actor);
  }

  private forecast(): Promise<Forecast> {
    return Forecaster.of(this.engine).read();
  }
}
