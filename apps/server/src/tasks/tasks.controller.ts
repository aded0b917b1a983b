import type { Run, TaskDetail, TaskGraph, TaskMatch } from '@daywheel/core/api/tasks';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { checkHistory } from '@daywheel/engine/features/checks/history';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { findTask } from './find-task';
import { readTaskDetail, readTaskHistory } from './task-detail';
import { readTaskGraph } from './task-graph';
import { listLabels, listTasks } from './task-list';
import { readRuns } from './task-runs';
import { searchTasks } from './task-search';

@Controller()
export class TasksController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('GET /projects/:project/tasks')
  list({ project, query }: Call<'GET /projects/:project/tasks'>): Answer<'GET /projects/:project/tasks'> {
    return listTasks(this.engine, project, query);
  }

  @Endpoint('GET /projects/:project/task-labels')
  labels({
    project,
  }: Call<'GET /projects/:project/task-labels'>): Answer<'GET /projects/:project/task-labels'> {
    return listLabels(this.engine, project);
  }

  @Endpoint('GET /task-search')
  search({ actor, query }: Call<'GET /task-search'>): Promise<TaskMatch[]> {
    return searchTasks(this.engine, actor.projectIds, query);
  }

  @Endpoint('GET /projects/:project/task-graph')
  graph({ actor, project, query }: Call<'GET /projects/:project/task-graph'>): Promise<TaskGraph> {
    return readTaskGraph(this.engine, project, query, actor);
  }

  @Endpoint('GET /projects/:project/tasks/:task')
  async show({
    project,
    params,
  }: Call<'GET /projects/:project/tasks/:task'>): Promise<Untranslated<TaskDetail>> {
    return readTaskDetail(this.engine, await findTask(this.engine, project, params.task));
  }

  @Endpoint('GET /projects/:project/tasks/:task/runs')
  async runs({ project, params, query }: Call<'GET /projects/:project/tasks/:task/runs'>): Promise<Run[]> {
    const task = await findTask(this.engine, project, params.task);
    return (await readRuns(this.engine, [task], query.limit)).get(task.id)!;
  }

  @Endpoint('GET /projects/:project/tasks/:task/checks')
  async checks({
    project,
    params,
    query,
  }: Call<'GET /projects/:project/tasks/:task/checks'>): Answer<'GET /projects/:project/tasks/:task/checks'> {
    return checkHistory(this.engine, (await findTask(this.engine, project, params.task)).id, query);
  }

  @Endpoint('GET /projects/:project/tasks/:task/history')
  async history({
    project,
    params,
    query,
  }: Call<'GET /projects/:project/tasks/:task/history'>): Answer<'GET /projects/:project/tasks/:task/history'> {
    return readTaskHistory(this.engine, await findTask(this.engine, project, params.task), query.limit);
  }
}
