import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { DAY, MINUTE, SECOND } from '@daywheel/core/time/duration';
import { Credential } from '@daywheel/engine/database/entities/credential';
import { digestOf, randomToken } from '@daywheel/engine/runtime/credentials/tokens';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LessThan } from 'typeorm';
import { Renewals } from '../people/renewals';
import { ServerSettings } from '../settings';
import { Caller, type Identity, type Surroundings } from './caller';
import { environmentOf } from './request-environment';

export const SESSION_LENGTH = 14 * DAY;

const surroundings = (environment: string): string => `${environment}::text AS environment,
  ARRAY(SELECT id FROM project WHERE environment = ${environment}) AS inside,
  ARRAY(SELECT id FROM project WHERE environment <> ${environment}) AS outside`;

interface Holder extends Identity, Surroundings {
  /** By the identity provider. Null if they have never signed in there. */
  confirmedAt: number | null;
  isRecovering: boolean;
}

const FIND_HOLDER = `
  WITH found AS (
    SELECT a.id AS "accountId", a.name, a.site_admin AS "siteAdmin", c.id AS "credentialId",
      CASE WHEN a.service_name IS NOT NULL THEN c.issued_by END AS "onBehalfOf", c.issued_by AS "tokenIssuer",
      (SELECT confirmed_at FROM identity WHERE account_id = a.id) AS "confirmedAt",
      a.recovers_until > $3 IS TRUE AS "isRecovering",
      (SELECT coalesce(json_object_agg(project_id, role), '{}') FROM member WHERE account_id = a.id) AS roles
    FROM credential c JOIN account a ON a.id = c.account_id
    WHERE c.hash = $1 AND c.kind = $2 AND NOT a.disabled AND (c.expires_at IS NULL OR c.expires_at > $3)
  ), used AS (
    UPDATE credential SET last_used_at = $3 FROM found
    WHERE id = "credentialId" AND (last_used_at IS NULL OR last_used_at < $3 - ${MINUTE})
  )
  SELECT *, ${surroundings('$4')} FROM found`;

// The local token works even if `admin` is disabled, since whoever can read it can also read the database and the key.
const FIRST_ADMINISTRATOR = `
  SELECT id AS "accountId", name, true AS "siteAdmin", NULL::int AS "credentialId", '{}'::json AS roles,
    NULL::text AS "onBehalfOf", NULL::text AS "tokenIssuer",
    ${surroundings('$1')}
  FROM account ORDER BY id LIMIT 1`;

export function bearerToken({ authorization = '' }: FastifyRequest['headers']): string | undefined {
  return /^Bearer +(.+)$/i.exec(authorization)?.[1];
}

/** Sessions and API tokens: issues them, and tells whose they are. */
@Injectable()
export class Credentials {
  readonly localToken = randomToken('dw');
  readonly cookieName: string;

  constructor(
    private readonly engine: Engine,
    private readonly settings: ServerSettings,
    private readonly renewals: Renewals,
  ) {
    // Browsers share cookies between the ports of a host, where several installations may run.
    this.cookieName = `daywheel_${engine.installation.slice(0, 8)}`;
  }

  async identify(request: FastifyRequest): Promise<Caller> {
    const { headers } = request;
    const token = bearerToken(headers);
    const secret = token ?? parseCookie(headers.cookie ?? '')[this.cookieName];
    if (secret === undefined) throw new Refusal('unauthenticated', msg('not_signed_in'));
    const environment = environmentOf(request);
    const [identity] =
      digestOf(secret) === digestOf(this.localToken)
        ? await this.engine.query<Identity & Surroundings>(FIRST_ADMINISTRATOR, [environment])
        : [await this.findHolder(secret, token ? 'token' : 'session', environment)];
    if (identity) return new Caller(identity);
    throw new Refusal('unauthenticated', token ? msg('token_invalid') : msg('session_ended'));
  }

  private async findHolder(
    secret: string,
    kind: Credential['kind'],
    environment: string,
  ): Promise<Holder | undefined> {
    const find = (): Promise<Holder[]> =>
      this.engine.query<Holder>(FIND_HOLDER, [digestOf(secret), kind, this.engine.clock.now(), environment]);
    const [holder] = await find();
    if (!holder || (holder.isRecovering && kind === 'session')) return holder;
    // A session that a password began ends when passwords are switched off.
    if (holder.confirmedAt === null)
      return kind === 'session' && this.settings.signOn?.isOnlyWay ? undefined : holder;
    if (!this.renewals.isDue(holder.confirmedAt)) return holder;
    await this.renewals.confirm(holder.accountId);
    return (await find())[0];
  }

  async issue(
    fields: Pick<Credential, 'accountId' | 'kind' | 'name' | 'issuedBy'>,
    lifetime: number | undefined,
  ): Promise<{ credential: Credential; secret: string }> {
    const secret = randomToken('dw');
    const createdAt = this.engine.clock.now();
    const expiresAt = lifetime === undefined ? null : createdAt + lifetime;
    const row = { ...fields, hash: digestOf(secret), createdAt, expiresAt, lastUsedAt: null };
    return { credential: await this.engine.orm.manager.save(Credential, row), secret };
  }

  async startSession(
    accountId: number,
    reply: FastifyReply,
    { isSecure = false, lifetime = SESSION_LENGTH } = {},
  ): Promise<void> {
    await this.engine.orm.manager.delete(Credential, {
      kind: 'session',
      expiresAt: LessThan(this.engine.clock.now()),
    });
    const { secret } = await this.issue(
      { accountId, kind: 'session', name: reply.request.ip, issuedBy: null },
      lifetime,
    );
    this.setCookie(reply, secret, lifetime, isSecure);
  }

  async endSession({ credentialId }: Caller, reply: FastifyReply): Promise<void> {
    if (credentialId) await this.engine.orm.manager.delete(Credential, { id: credentialId, kind: 'session' });
    this.setCookie(reply, '', 0);
  }

  private setCookie(reply: FastifyReply, value: string, lifetime: number, isSecure = false): void {
    const { protocol, headers } = reply.request;
    const secure = isSecure || protocol === 'https' || headers.origin?.startsWith('https:');
    const cookie = {
      name: this.cookieName,
      value,
      path: '/',
      maxAge: Math.ceil(lifetime / SECOND),
      secure,
      httpOnly: true,
    };
    reply.header('set-cookie', stringifySetCookie({ ...cookie, sameSite: 'strict' }));
  }
}
