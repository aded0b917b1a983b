import type { Completions, DaySummary, Grid } from '@daywheel/core/api/days';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../http/endpoint';
import { readDaySummary, readUsualDay } from './day-summary';
import { readGrid } from './grid';

@Controller()
export class DaysController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('GET /projects/:project/day')
  summary({ project, query }: Call<'GET /projects/:project/day'>): Promise<DaySummary> {
    return readDaySummary(this.engine, project, query.date);
  }

  @Endpoint('GET /projects/:project/day/usual')
  usual({ project, query }: Call<'GET /projects/:project/day/usual'>): Promise<Completions> {
    return readUsualDay(this.engine, project, query.date);
  }

  @Endpoint('GET /projects/:project/grid')
  grid({ project, query }: Call<'GET /projects/:project/grid'>): Promise<Grid> {
    return readGrid(this.engine, project, query);
  }
}
