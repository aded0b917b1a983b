import type { SavedDraft } from '@daywheel/core/api/drafts';
import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import { exportedFile } from '@daywheel/core/definition/exported-file';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { publish } from '@daywheel/engine/features/publishing/publish';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller, type StreamableFile } from '@nestjs/common';
import { download } from '../http/download';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { findTask, latestDefinition } from '../tasks/find-task';
import { Drafts } from './drafts';
import { listSavedDrafts, readSavedDraft } from './saved-drafts';

const TASK = '/projects/:project/tasks/:task';
const RENAME = `POST ${TASK}/rename`;
const SAVED = `GET ${TASK}/drafts/:revisionNumber`;

@Controller()
export class DraftsController {
  constructor(
    private readonly engine: Engine,
    private readonly drafts: Drafts,
  ) {}

  @Endpoint('POST /projects/:project/tasks')
  create({ project, body, actor }: Call<'POST /projects/:project/tasks'>): Promise<SavedDraft> {
    return this.drafts.create(project, body.name, body.definition, actor);
  }

  @Endpoint(`PUT ${TASK}/draft`)
  save({ project, params, body, actor }: Call<`PUT ${typeof TASK}/draft`>): Promise<SavedDraft> {
    return this.drafts.save({ project, task: params.task, revision: body.revision, actor }, body.definition);
  }

  @Endpoint(`DELETE ${TASK}/draft`)
  discard({ project, params, body, actor }: Call<`DELETE ${typeof TASK}/draft`>): Promise<SavedDraft> {
    return this.drafts.discard({ project, task: params.task, revision: body.revision, actor });
  }

  @Endpoint(`GET ${TASK}/drafts`)
  async list({ project, params }: Call<`GET ${typeof TASK}/drafts`>): Answer<`GET ${typeof TASK}/drafts`> {
    const task = await findTask(this.engine, project, params.task);
    return listSavedDrafts(this.engine, task.id, project.timezone);
  }

  @Endpoint(SAVED)
  async read({ project, params }: Call<typeof SAVED>): Answer<typeof SAVED> {
    const task = await findTask(this.engine, project, params.task);
    return { definition: await readSavedDraft(this.engine, task.id, params.revisionNumber) };
  }

  @Endpoint(`POST ${TASK}/publish`)
  publish({
    project,
    params,
    body,
    actor,
  }: Call<`POST ${typeof TASK}/publish`>): Promise<Untranslated<PublishPreview>> {
    return this.drafts.publish({ project, task: params.task, revision: body.revision, actor }, body);
  }

  @Endpoint(RENAME)
  async rename({
    project,
    params,
    body: { name: to, ...stage },
    actor,
  }: Call<typeof RENAME>): Answer<typeof RENAME> {
    const { name: from } = await findTask(this.engine, project, params.task);
    const request = {
      project: project.name,
      projectId: project.id,
      tasks: [],
      renames: [{ from, to }],
      actor,
    };
    return publish(this.engine, { ...stage, ...request });
  }

  @Endpoint(`DELETE ${TASK}`)
  delete({ project, params }: Call<`DELETE ${typeof TASK}`>): Promise<void> {
    return this.drafts.delete(project, params.task);
  }

  @Endpoint(`GET ${TASK}/export`)
  async export({ project, params }: Call<`GET ${typeof TASK}/export`>): Promise<StreamableFile> {
    const task = await findTask(this.engine, project, params.task);
    const { name, text } = exportedFile({ name: task.name, definition: latestDefinition(task) });
    return download([text], 'application/yaml', name);
  }
}
