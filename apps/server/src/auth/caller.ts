import { type Actor, includesRole, type Role } from '@daywheel/core/actor';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

export interface Identity {
  accountId: number;
  name: string;
  siteAdmin: boolean;
  /** By project id. */
  roles: Record<number, Role>;
  /** The session or token in use. */
  credentialId: number | null;
}

/** A user who has signed in, with their roles as they were when the request arrived. */
export class Caller implements Actor {
  readonly accountId: number;
  readonly name: string;
  readonly siteAdmin: boolean;
  readonly credentialId: number | null;
  request: Actor['request'];
  private readonly roles: Record<number, Role>;

  constructor({ accountId, name, siteAdmin, credentialId, roles }: Identity) {
    this.accountId = accountId;
    this.name = name;
    this.siteAdmin = siteAdmin;
    this.credentialId = credentialId;
    this.roles = roles;
  }

  /** The projects that they may see, or null for all. */
  get projectIds(): number[] | null {
    return this.siteAdmin ? null : Object.keys(this.roles).map(Number);
  }

  roleIn(projectId: number): Role | undefined {
    return this.siteAdmin ? 'admin' : this.roles[projectId];
  }

  has(role: Role, projectId: number): boolean {
    return includesRole(this.roleIn(projectId), role);
  }

  requireSiteAdmin(): void {
    if (!this.siteAdmin) throw new Refusal('forbidden', msg('needs_site_admin'));
  }
}
