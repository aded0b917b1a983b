import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { presentProjectName } from '@daywheel/engine/lifecycle/reads/former-names';
import { findProject, requireProject } from '@daywheel/engine/lifecycle/reads/projects';
import { requestChangeIn } from '@daywheel/engine/runtime/changes/request';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { asWritten, type WrittenJson } from '../http/json';
import { requestedLanguage } from '../http/language';

const PROMOTE = 'POST /projects/:project/promote';

@Controller()
export class PromoteController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(PROMOTE)
  async promote({
    params,
    body: { from, tasks: names, ...options },
    actor,
    reply: { request },
  }: Call<typeof PROMOTE>): Promise<Awaited<Answer<typeof PROMOTE>> | WrittenJson> {
    const project = await presentProjectName(this.engine, params.project);
    const source = await requireProject(this.engine, project, from);
    if (!actor.hasInAnyEnvironment('viewer', source.id))
      throw new Refusal('forbidden', msg('promote_needs_role', { project, environment: from }));
    const { promoteChange } = await import('@daywheel/engine/features/approvals/promote');
    const preview = await requestChangeIn(requestedLanguage(request), this.engine, promoteChange, {
      ...options,
      project,
      projectId: request.project?.id,
      fromId: source.id,
      names,
      actor,
    });
    // For the audit log, when the promotion has created it.
    request.project ??= await findProject(this.engine, project, actor.environment);
    return asWritten(preview);
  }
}
