import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Tx } from '@daywheel/engine/lifecycle/tx';
import { seal } from '@daywheel/engine/runtime/credentials/seal';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import { ServerSettings, type SignOnSettings } from '../settings';
import type { Person, Provider } from './provider';
import { changeRoles } from './roles';

interface Holder {
  id: number;
  name: string;
  disabled: boolean;
}

const HOLDER = `SELECT a.id, a.name, a.disabled FROM identity i JOIN account a ON a.id = i.account_id
  WHERE i.issuer = $1 AND i.subject = $2`;

// Google gives a refresh token only with the first consent, so an earlier one is kept.
const CONFIRM = `
  WITH passwordless AS (UPDATE account SET password_hash = '', recovers_until = NULL WHERE id = $1),
  by_password AS (
    DELETE FROM credential WHERE account_id = $1 AND kind = 'session'
      AND (SELECT confirmed_at FROM identity WHERE account_id = $1) IS NULL
  )
  UPDATE identity SET groups = $2, refresh_token = coalesce($3, refresh_token), confirmed_at = $4, asked_at = 0,
    is_being_asked = false
  WHERE account_id = $1 RETURNING refresh_token IS NOT NULL AS "canRenew"`;

export const placeOfToken = (accountId: number): string => `identity/${accountId}`;

/** Which user each person at the identity provider is. A person is an issuer and a subject, and nothing else. */
@Injectable()
export class Identities {
  private loaded?: Promise<Provider>;

  constructor(
    private readonly engine: Engine,
    private readonly server: ServerSettings,
  ) {}

  get settings(): SignOnSettings {
    if (!this.server.signOn) throw new Refusal('conflict', msg('no_identity_provider'));
    return this.server.signOn;
  }

  provider(): Promise<Provider> {
    const { engine, settings } = this;
    return (this.loaded ??= import('./provider').then(({ Provider }) => new Provider(engine, settings)));
  }

  /** Finds or adds the user of a person whom the provider has signed in. `linking` is a session that asked for a link. */
  admit(person: Person, linking?: number): Promise<Holder> {
    return changeRoles(this.engine, async (tx, settle) => {
      if (linking !== undefined) await this.store(tx, await accountOf(tx, linking), person.subject);
      const [known] = await tx.query<Holder>(HOLDER, [this.settings.issuer, person.subject]);
      const holder = known ?? (await this.addUser(tx, person));
      const { id, name, disabled } = holder;
      if (disabled) throw new Refusal('forbidden', msg('user_is_disabled', { user: name }));
      const sealed = person.refreshToken
        ? seal(this.server.secretKey, placeOfToken(id), person.refreshToken)
        : null;
      const [stored] = await tx.query<{ canRenew: boolean }>(CONFIRM, [id, person.groups, sealed, tx.now]);
      if (!stored!.canRenew)
        this.engine.log.warn({ user: name }, 'no refresh token was given, so this sign-in will soon end');
      await settle([id]);
      return holder;
    });
  }

  /** The user goes on as before until that person first signs in. */
  link(accountId: number, subject: string): Promise<void> {
    return changeRoles(this.engine, async (tx, settle) => {
      await this.store(tx, accountId, subject);
      await settle([accountId]);
    });
  }

  unlink(accountId: number): Promise<void> {
    return changeRoles(this.engine, async (tx, settle) => {
      await forget(tx, accountId);
      await settle([accountId]);
    });
  }

  private async store(tx: Tx, accountId: number, subject: string): Promise<void> {
    const { issuer } = this.settings;
    const [holder] = await tx.query<Holder>(HOLDER, [issuer, subject]);
    if (holder?.id === accountId) return;
    if (holder) throw new Refusal('conflict', msg('subject_linked', { user: holder.name }));
    await forget(tx, accountId);
    await tx.query('INSERT INTO identity (account_id, issuer, subject) VALUES ($1, $2, $3)', [
      accountId,
      issuer,
      subject,
    ]);
  }

  /** A provider may know the whole company, or the whole world. Only a group with a role lets a stranger in. */
  private async addUser(tx: Tx, { name, subject, groups }: Person): Promise<Holder> {
    const roles = await tx.query(
      'SELECT FROM group_role WHERE name = ANY($1::text[]) UNION ALL SELECT FROM admin_group WHERE name = ANY($1::text[])',
      [groups],
    );
    if (roles.length === 0) throw new Refusal('forbidden', msg('no_group_has_role', { subject }));
    const [added] = await tx.query<Holder>(
      `INSERT INTO account (name, password_hash, site_admin, created_at) VALUES ($1, '', false, $2)
       ON CONFLICT DO NOTHING RETURNING id, name, disabled`,
      [name, tx.now],
    );
    if (!added) throw new Refusal('conflict', msg('name_is_another_user', { name, subject }));
    await this.store(tx, added.id, subject);
    return added;
  }
}

async function accountOf(tx: Tx, sessionId: number): Promise<number> {
  const [session] = await tx.query<{ id: number }>('SELECT account_id AS id FROM credential WHERE id = $1', [
    sessionId,
  ]);
  if (!session) throw new Refusal('unauthenticated', msg('session_ended'));
  return session.id;
}

/** What that person signed in for, or made since, must not outlive the provider's say over it. */
async function forget(tx: Tx, accountId: number): Promise<void> {
  await tx.query(
    `WITH gone AS (DELETE FROM identity WHERE account_id = $1 RETURNING confirmed_at)
     DELETE FROM credential WHERE account_id = $1 AND EXISTS (SELECT FROM gone WHERE confirmed_at IS NOT NULL)`,
    [accountId],
  );
}
