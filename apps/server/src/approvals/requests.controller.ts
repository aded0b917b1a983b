import {
  type Approver,
  approverRefusal,
  findRequest,
  isAuthor,
  listDiffs,
  listRequests,
  viewOf,
} from '@daywheel/engine/features/approvals/requests';
import { readRule, setRule } from '@daywheel/engine/features/approvals/rule';
import { turnDown } from '@daywheel/engine/features/approvals/turn-down';
import { awaitFreshTables } from '@daywheel/engine/features/publishing/tables/stale';
import { requestChangeIn } from '@daywheel/engine/runtime/changes/request';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import type { Caller } from '../auth/caller';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { parseWholeNumber } from '../http/input';
import { asWritten, type WrittenJson } from '../http/json';
import { requestedLanguage } from '../http/language';
import { toPage } from '../http/paging';
import { ServerSettings } from '../settings';

const RULE = 'GET /projects/:project/approval';
const SET_RULE = 'PUT /projects/:project/approval';
const LIST = 'GET /projects/:project/requests';
const SHOW = 'GET /projects/:project/requests/:requestId';
const DIFFS = 'GET /projects/:project/requests/:requestId/diffs';
const APPROVE = 'POST /projects/:project/requests/:requestId/approve';
const REJECT = 'POST /projects/:project/requests/:requestId/reject';
const WITHDRAW = 'POST /projects/:project/requests/:requestId/withdraw';

const approver = (actor: Caller): Approver => ({
  actor,
  hasLocalToken: actor.credentialId === null,
  tokenIssuer: actor.tokenIssuer,
});

@Controller()
export class RequestsController {
  constructor(
    private readonly engine: Engine,
    private readonly settings: ServerSettings,
  ) {}

  @Endpoint(RULE)
  rule({ project }: Call<typeof RULE>): Answer<typeof RULE> {
    return readRule(this.engine, project.id);
  }

  @Endpoint(SET_RULE)
  setRule({ project, body, actor }: Call<typeof SET_RULE>): Answer<typeof SET_RULE> {
    return setRule(this.engine, project, body.required, actor);
  }

  @Endpoint(LIST)
  async list({ project, query: { state, after, limit } }: Call<typeof LIST>): Answer<typeof LIST> {
    const before = after ? parseWholeNumber(after) : undefined;
    return toPage(
      await listRequests(this.engine, project.id, { state, before, limit: limit + 1 }),
      limit,
      (request) => viewOf(request, project.timezone),
      ({ id }) => id,
    );
  }

  @Endpoint(SHOW)
  async show({ project, params, actor, reply }: Call<typeof SHOW>): Answer<typeof SHOW> {
    const site = this.settings.publicUrl ?? `${reply.request.protocol}://${reply.request.host}`;
    const request = await findRequest(this.engine, project.id, params.requestId);
    return {
      ...viewOf(request, project.timezone),
      link: `${site}/projects/${encodeURIComponent(project.name)}/requests/${request.id}`,
      isYours: isAuthor(request, actor),
      notYoursToApprove: approverRefusal(request, approver(actor)),
    };
  }

  @Endpoint(DIFFS)
  async diffs({ project, params, query }: Call<typeof DIFFS>): Answer<typeof DIFFS> {
    const { id } = await findRequest(this.engine, project.id, params.requestId);
    return listDiffs(this.engine, id, parseWholeNumber(query.after ?? '0'), query.limit);
  }

  @Endpoint(APPROVE)
  async approve({
    project,
    params,
    body,
    actor,
    reply,
  }: Call<typeof APPROVE>): Promise<Awaited<Answer<typeof APPROVE>> | WrittenJson> {
    // It brings the libraries that read task files.
    const { approveChange } = await import('@daywheel/engine/features/approvals/approve');
    const request = {
      ...body,
      ...approver(actor),
      id: params.requestId,
      project: project.name,
      projectId: project.id,
    };
    const answer = await requestChangeIn(
      requestedLanguage(reply.request),
      this.engine,
      approveChange,
      request,
    );
    // A variable may name a table.
    if (!body.dryRun) await awaitFreshTables(this.engine, project.id);
    return asWritten(answer);
  }

  @Endpoint(REJECT)
  reject(call: Call<typeof REJECT>): Answer<typeof REJECT> {
    return this.turnDown('rejected', call);
  }

  @Endpoint(WITHDRAW)
  withdraw(call: Call<typeof WITHDRAW>): Answer<typeof WITHDRAW> {
    return this.turnDown('withdrawn', call);
  }

  private async turnDown(
    state: 'rejected' | 'withdrawn',
    { project, params, body, actor }: Call<typeof WITHDRAW>,
  ): Answer<typeof WITHDRAW> {
    const request = { ...body, id: params.requestId, projectId: project.id, actor };
    return viewOf(await turnDown(this.engine, state, request), project.timezone);
  }
}
