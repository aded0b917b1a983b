import type { VersionDetail, VersionView } from '@daywheel/core/api/drafts';
import type { Page } from '@daywheel/core/api/fields';
import type { VersionComparison } from '@daywheel/core/api/file-diffs';
import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import { writeTaskFile } from '@daywheel/core/definition/task-file';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import { formatTime } from '@daywheel/core/time/zone';
import { Version } from '@daywheel/engine/database/entities/version';
import { publish } from '@daywheel/engine/features/publishing/publish';
import { requestChangeIn } from '@daywheel/engine/runtime/changes/request';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { LessThan, MoreThan } from 'typeorm';
import { type Call, Endpoint } from '../http/endpoint';
import { parseWholeNumber } from '../http/input';
import { asWritten, type WrittenJson } from '../http/json';
import { requestedLanguage } from '../http/language';
import { toPage } from '../http/paging';
import { findTask, type FoundTask } from '../tasks/find-task';

const LIST = 'GET /projects/:project/tasks/:task/versions';
const SHOW = 'GET /projects/:project/tasks/:task/versions/:versionNumber';
const COMPARE = 'GET /projects/:project/tasks/:task/versions/:versionNumber/diff';
const ROLL_BACK = 'POST /projects/:project/tasks/:task/versions/:versionNumber/roll-back';

@Controller()
export class VersionsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(LIST)
  async list({ project, params, query }: Call<typeof LIST>): Promise<Page<VersionView>> {
    const task = await findTask(this.engine, project, params.task);
    const versions = await this.engine.orm.manager.find(Version, {
      select: {
        id: true,
        number: true,
        source: true,
        revision: true,
        createdBy: true,
        approvedBy: true,
        createdAt: true,
      },
      where: { taskId: task.id, number: query.after ? LessThan(parseWholeNumber(query.after)) : MoreThan(0) },
      order: { number: 'DESC' },
      take: query.limit + 1,
    });
    return toPage(
      versions,
      query.limit,
      (version) => toView(version, task),
      ({ number }) => number!,
    );
  }

  @Endpoint(SHOW)
  async show({ project, params }: Call<typeof SHOW>): Promise<VersionDetail> {
    const task = await findTask(this.engine, project, params.task);
    const version = await this.findVersion(task, params.versionNumber);
    const { definition } = version;
    return { ...toView(version, task), definition, yaml: writeTaskFile([{ name: task.name, definition }]) };
  }

  @Endpoint(COMPARE)
  async compare({
    project,
    params,
    query,
    actor,
    reply,
  }: Call<typeof COMPARE>): Promise<VersionComparison | WrittenJson> {
    const { versionComparison } = await import('@daywheel/engine/features/publishing/compare-versions');
    const { id, name } = await findTask(this.engine, project, params.task);
    const to = params.versionNumber;
    const request = {
      task: { id, name },
      from: query.from ?? to - 1,
      to,
      path: query.path,
      projectId: project.id,
      actor,
      dryRun: true as const,
    };
    return asWritten(
      await requestChangeIn(requestedLanguage(reply.request), this.engine, versionComparison, request),
    );
  }

  @Endpoint(ROLL_BACK)
  async rollBack({
    project,
    params,
    body,
    actor,
  }: Call<typeof ROLL_BACK>): Promise<Untranslated<PublishPreview>> {
    const task = await findTask(this.engine, project, params.task);
    const { definition, source, bundleHash, revision, upstreams } = await this.findVersion(
      task,
      params.versionNumber,
    );
    const meantUpstreams = upstreams.map(({ taskId }) => taskId);
    const tasks = [
      {
        name: task.name,
        definition,
        source: source ?? undefined,
        bundleHash,
        gitRevision: revision,
        meantUpstreams,
      },
    ];
    const comment = serializeMessage(msg('rolled_back_to', { version: params.versionNumber }));
    return publish(this.engine, {
      ...body,
      project: project.name,
      projectId: project.id,
      tasks,
      repairs: true,
      actor,
      comment,
    });
  }

  private async findVersion(task: FoundTask, number: number): Promise<Version> {
    const version = await this.engine.orm.manager.findOneBy(Version, { taskId: task.id, number });
    if (!version)
      throw new Refusal('not_found', msg('no_such_version', { task: task.name, version: number }));
    return version;
  }
}

function toView(
  { id, number, source, revision, createdBy, approvedBy, createdAt }: Version,
  task: FoundTask,
): VersionView {
  const current = id === task.versionId;
  return {
    number: number!,
    current,
    source,
    revision,
    createdBy,
    approvedBy,
    createdAt: formatTime(createdAt, task.timezone),
  };
}
