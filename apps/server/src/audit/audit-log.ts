import type { AuditEntry as AuditEntryView, AuditQuery } from '@daywheel/core/api/accounts';
import type { Page } from '@daywheel/core/api/fields';
import type { Route } from '@daywheel/core/api/route';
import { routes } from '@daywheel/core/api/routes';
import { isMap } from '@daywheel/core/definition/fields';
import { formatTime } from '@daywheel/core/time/zone';
import { AuditEntry } from '@daywheel/engine/database/entities/audit-entry';
import type { Project } from '@daywheel/engine/database/entities/project';
import { Engine } from '@daywheel/engine/engine';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { LessThan } from 'typeorm';
import { parseWholeNumber } from '../http/input';
import { toPage } from '../http/paging';

declare module 'fastify' {
  interface FastifyRequest {
    /** The user whose password a sign-in tried. */
    claimedUser?: string;
  }
}

const table: Partial<Record<string, Route>> = routes;

@Injectable()
export class AuditLog {
  constructor(private readonly engine: Engine) {}

  /** Notes a request that changed something, or was refused, before it is answered. */
  async record(request: FastifyRequest, status: number): Promise<void> {
    const { key = '' } = request.routeOptions.config;
    const route = table[key];
    const user = request.caller?.name ?? request.claimedUser;
    const body = isMap(request.body) ? request.body : {};
    if (!route || !user || key.startsWith('GET') || route.readOnly || isDryRun(route, body)) return;

    // What was refused is unchecked, and may be of any size.
    const fields = status < 400 ? (route.audited ?? []) : [];
    const target = {
      ...(request.params as object),
      ...Object.fromEntries(fields.map((name) => [name, body[name]])),
    };
    const project = request.project?.name ?? null;
    await this.engine.orm.manager
      .insert(AuditEntry, {
        at: this.engine.clock.now(),
        user,
        address: request.ip,
        project,
        route: key,
        target,
        status,
      })
      // The change is made, so its answer has to go out all the same.
      .catch((err: unknown) =>
        this.engine.log.error({ err, user, route: key, status }, 'an audit entry was not stored'),
      );
  }

  async read({ user, after, limit }: AuditQuery, project?: Project): Promise<Page<AuditEntryView>> {
    const entries = await this.engine.orm.manager.find(AuditEntry, {
      where: {
        ...(project && { project: project.name }),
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
      route,
      summary: table[route]?.summary ?? route,
      target: target as Record<string, unknown>,
      status,
    });
    return toPage(entries, limit, toView, ({ id }) => id);
  }
}

/** A route that knows no `dryRun` ignores it and goes ahead, so there it must not hide the request. */
function isDryRun(route: Route, body: Record<string, unknown>): boolean {
  if (body.dryRun !== true) return false;
  const understood = route.body?.safeParse(body).data;
  return isMap(understood) && understood.dryRun === true;
}
