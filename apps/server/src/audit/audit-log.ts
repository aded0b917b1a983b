import type { AuditEntry as AuditEntryView, AuditQuery } from '@daywheel/core/api/accounts';
import type { Page } from '@daywheel/core/api/fields';
import type { Route } from '@daywheel/core/api/route';
import { routes } from '@daywheel/core/api/routes';
import { isMap } from '@daywheel/core/definition/fields';
import { PROD } from '@daywheel/core/environment';
import { formatTime } from '@daywheel/core/time/zone';
import { AuditEntry } from '@daywheel/engine/database/entities/audit-entry';
import type { Project } from '@daywheel/engine/database/entities/project';
import { Engine } from '@daywheel/engine/runtime/engine';
import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Observable } from 'rxjs';
import { LessThan } from 'typeorm';
import { isChanging } from '../http/changing-request';
import { parseWholeNumber } from '../http/input';
import { toPage } from '../http/paging';

declare module 'fastify' {
  interface FastifyRequest {
    /** The user whose password a sign-in tried. */
    claimedUser?: string;
    /** Whom the identity provider has sent back, and how that ended. */
    signOn?: Pick<AuditEntry, 'user' | 'target' | 'status'>;
    auditEntryId?: number;
  }
}

const table: Partial<Record<string, Route>> = routes;

/** The status of an entry whose request has not been answered. */
const ACCEPTED = 202;

// An entry that is not yet answered does not wait for the disk: the commit of its change, which comes later, takes it there.
const STORE = `
  INSERT INTO audit_entry (id, at, "user", address, project, route, target, status, environment, project_id)
  SELECT coalesce($1, nextval('audit_entry_id_seq')), $2, $3, $4, $5, $6, $7, $8::smallint, $9, $10
  WHERE $8 <> ${ACCEPTED} OR set_config('synchronous_commit', 'off', true) = 'off'
  ON CONFLICT (id) DO UPDATE SET "user" = $3, project = $5, project_id = $10, target = $7, status = $8 RETURNING id`;

@Injectable()
export class AuditLog implements NestInterceptor {
  constructor(private readonly engine: Engine) {}

  /** The entry comes before the change, so that no crash leaves a change without one. */
  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    await this.store(context.switchToHttp().getRequest<FastifyRequest>(), ACCEPTED);
    return next.handle();
  }

  /** Notes how a request to change something has ended, before it is answered. */
  async record(request: FastifyRequest, status: number): Promise<void> {
    // The change is made, so its answer has to go out all the same.
    await this.store(request, status).catch((err: unknown) =>
      this.engine.log.error(
        { err, route: request.routeOptions.config.key, status },
        'an audit entry was not stored',
      ),
    );
  }

  private async store(request: FastifyRequest, status: number): Promise<void> {
    const entry = entryFor(request, status);
    if (!entry) return;
    const { user, address, project, environment, route, target } = entry;
    const [stored] = await this.engine.query<{ id: number }>(STORE, [
      request.auditEntryId,
      this.engine.clock.now(),
      user,
      address,
      project,
      route,
      JSON.stringify(target),
      entry.status,
      environment,
      entry.projectId,
    ]);
    request.auditEntryId = stored!.id;
  }

  async read({ user, after, limit }: AuditQuery, project?: Project): Promise<Page<AuditEntryView>> {
    const entries = await this.engine.orm.manager.find(AuditEntry, {
      where: {
        ...(project && { projectId: project.id }),
        ...(user && { user }),
        ...(after && { id: LessThan(parseWholeNumber(after)) }),
      },
      order: { id: 'DESC' },
      take: limit + 1,
    });
    const toView = ({
      id,
      at,
      user,
      address,
      route,
      target,
      status,
      ...entry
    }: AuditEntry): AuditEntryView => ({
      id,
      at: formatTime(at, project?.timezone ?? 'UTC'),
      user,
      address,
      project: entry.project,
      environment: entry.environment,
      route,
      summary: table[route]?.summary ?? route,
      target: target as Record<string, unknown>,
      status,
    });
    return toPage(entries, limit, toView, ({ id }) => id);
  }
}

function entryFor(request: FastifyRequest, status: number): Omit<AuditEntry, 'id' | 'at'> | null {
  if (request.signOn)
    return {
      ...request.signOn,
      address: request.ip,
      project: null,
      projectId: null,
      environment: PROD,
      route: 'POST /session',
    };
  const { key = '' } = request.routeOptions.config;
  const route = table[key];
  const user = request.caller?.name ?? request.claimedUser;
  const body = isMap(request.body) ? request.body : {};
  if (!route || !user || !isChanging(request) || request.isRepeat) return null;

  // Until it has succeeded, a body is unchecked, and may be of any size.
  const fields = status < 400 && status !== ACCEPTED ? (route.audited ?? []) : [];
  const target = {
    ...(request.params as object),
    ...Object.fromEntries(fields.map((name) => [name, body[name]])),
  };
  return {
    user,
    address: request.ip,
    project: request.project?.name ?? null,
    projectId: request.project?.id ?? null,
    environment: request.caller?.environment ?? PROD,
    route: key,
    target,
    status,
  };
}
