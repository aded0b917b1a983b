import type { Page } from '@daywheel/core/api/fields';
import type {
  InstanceDetail,
  InstanceFilter,
  InstanceGraph,
  ListedInstance,
} from '@daywheel/core/api/instances';
import { MAX_COUNTED_INSTANCES } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import type { Project } from '@daywheel/engine/database/entities/project';
import { countInstances } from '@daywheel/engine/lifecycle/reads/find-instances';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller, type StreamableFile } from '@nestjs/common';
import { download } from '../http/download';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { findTask } from '../tasks/find-task';
import { instancesAsCsv } from './instance-csv';
import { readInstanceDetail } from './instance-detail';
import { readInstanceGraph } from './instance-graph';
import { listInstances } from './instance-list';

@Controller()
export class InstancesController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('GET /projects/:project/instances')
  async list({ project, query }: Call<'GET /projects/:project/instances'>): Promise<Page<ListedInstance>> {
    await this.refuseUnknownTask(project, query);
    return listInstances(this.engine, project.id, query);
  }

  @Endpoint('GET /projects/:project/instances/count')
  count({
    project,
    query,
  }: Call<'GET /projects/:project/instances/count'>): Answer<'GET /projects/:project/instances/count'> {
    return countInstances(this.engine, project.id, query, MAX_COUNTED_INSTANCES);
  }

  @Endpoint('GET /projects/:project/instances/export')
  async export({ project, query }: Call<'GET /projects/:project/instances/export'>): Promise<StreamableFile> {
    await this.refuseUnknownTask(project, query);
    return download(
      instancesAsCsv(this.engine, project.id, query),
      'text/csv',
      `${project.name}-instances.csv`,
    );
  }

  @Endpoint('GET /instances/:instanceId')
  show({ params }: Call<'GET /instances/:instanceId'>): Promise<Untranslated<InstanceDetail>> {
    return readInstanceDetail(this.engine, params.instanceId);
  }

  @Endpoint('GET /instances/:instanceId/graph')
  graph({ params, query, actor }: Call<'GET /instances/:instanceId/graph'>): Promise<InstanceGraph> {
    return readInstanceGraph(this.engine, params.instanceId, query, actor);
  }

  /** An empty list for a misspelt name would read as "it has not run". */
  private async refuseUnknownTask(project: Project, { task }: InstanceFilter): Promise<void> {
    if (task) await findTask(this.engine, project, task);
  }
}
