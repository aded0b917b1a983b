import type { SavedDraft } from '@daywheel/core/api/drafts';
import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import { writeTaskFile } from '@daywheel/core/definition/task-file';
import { Engine } from '@daywheel/engine/engine';
import { Controller, type StreamableFile } from '@nestjs/common';
import { download } from '../http/download';
import { type Call, Endpoint } from '../http/endpoint';
import { findTask, latestDefinition } from '../tasks/find-task';
import { Drafts } from './drafts';

const TASK = '/projects/:project/tasks/:task';

@Controller()
export class DraftsController {
  constructor(
    private readonly engine: Engine,
    private readonly drafts: Drafts,
  ) {}

  @Endpoint('POST /projects/:project/tasks')
  create({ project, body }: Call<'POST /projects/:project/tasks'>): Promise<SavedDraft> {
    return this.drafts.create(project, body.name, body.definition);
  }

  @Endpoint(`PUT ${TASK}/draft`)
  save({ project, params, body }: Call<`PUT ${typeof TASK}/draft`>): Promise<SavedDraft> {
    return this.drafts.save({ project, task: params.task, revision: body.revision }, body.definition);
  }

  @Endpoint(`DELETE ${TASK}/draft`)
  discard({ project, params, body }: Call<`DELETE ${typeof TASK}/draft`>): Promise<SavedDraft> {
    return this.drafts.discard({ project, task: params.task, revision: body.revision });
  }

  @Endpoint(`POST ${TASK}/publish`)
  publish({ project, params, body, actor }: Call<`POST ${typeof TASK}/publish`>): Promise<PublishPreview> {
    return this.drafts.publish({ project, task: params.task, revision: body.revision }, body, actor);
  }

  @Endpoint(`DELETE ${TASK}`)
  delete({ project, params }: Call<`DELETE ${typeof TASK}`>): Promise<void> {
    return this.drafts.delete(project, params.task);
  }

  @Endpoint(`GET ${TASK}/export`)
  async export({ project, params }: Call<`GET ${typeof TASK}/export`>): Promise<StreamableFile> {
    const task = await findTask(this.engine, project, params.task);
    const definition = latestDefinition(task);
    const dig = definition.workflow?.text;
    if (dig !== undefined) return download([dig], 'application/yaml', `${task.name}.dig`);
    return download(
      [writeTaskFile([{ name: task.name, definition }])],
      'application/yaml',
      `${task.name}.yaml`,
    );
  }
}
