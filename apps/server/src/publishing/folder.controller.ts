import { decodeFolder } from '@daywheel/engine/features/projects/sent-folder';
import { presentProjectName } from '@daywheel/engine/lifecycle/reads/former-names';
import { findProject } from '@daywheel/engine/lifecycle/reads/projects';
import { requestChangeIn } from '@daywheel/engine/runtime/changes/request';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { asWritten, type WrittenJson } from '../http/json';
import { requestedLanguage } from '../http/language';

/** Reading task files and workflows takes large libraries, which load at the first push or pull. */
@Controller()
export class FolderController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('POST /projects/:project/push')
  async push({
    params,
    body,
    actor,
    reply,
  }: Call<'POST /projects/:project/push'>): Promise<
    Awaited<Answer<'POST /projects/:project/push'>> | WrittenJson
  > {
    const { pushChange } = await import('@daywheel/engine/features/projects/push');
    const files = reply.request.largeBody?.bytes ?? decodeFolder(body.files);
    const projectId = reply.request.project?.id;
    const preview = await requestChangeIn(requestedLanguage(reply.request), this.engine, pushChange, {
      ...body,
      files,
      gitRevision: body.revision,
      project: params.project,
      projectId,
      actor,
    });
    // For the audit log, when the push has created it.
    reply.request.project ??= await findProject(
      this.engine,
      await presentProjectName(this.engine, params.project),
      actor.environment,
    );
    return asWritten(preview);
  }

  @Endpoint('GET /projects/:project/files')
  async pull({
    project,
    actor,
    reply,
  }: Call<'GET /projects/:project/files'>): Promise<
    Awaited<Answer<'GET /projects/:project/files'>> | WrittenJson
  > {
    const { pull } = await import('@daywheel/engine/features/projects/pull');
    const request = { projectId: project.id, project: project.name, actor, dryRun: true as const };
    return asWritten(await requestChangeIn(requestedLanguage(reply.request), this.engine, pull, request));
  }
}
