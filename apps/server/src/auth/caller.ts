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
  /** Of a service account: who made its token. */
  onBehalfOf: string | null;
  /** Who made the token in use, if not its own user. */
  tokenIssuer: string | null;
}

/** A request's environment, with the ids of the projects that are in it and of those that are not. */
export interface Surroundings {
  environment: string;
  inside: number[];
  outside: number[];
}

/** A user who has signed in, with their roles as they were when the request arrived. They keep to its environment. */
export class Caller implements Actor {
  readonly accountId: number;
  readonly name: string;
  readonly environment: string;
  readonly siteAdmin: boolean;
  readonly credentialId: number | null;
  readonly onBehalfOf: string | undefined;
  readonly tokenIssuer: string | null;
  request: Actor['request'];
  private readonly roles: Record<number, Role>;
  private readonly inside: number[];
  private readonly outside: Set<number>;

  constructor({
    accountId,
    name,
    siteAdmin,
    credentialId,
    onBehalfOf,
    tokenIssuer,
    roles,
    environment,
    inside,
    outside,
  }: Identity & Surroundings) {
    this.environment = environment;
    this.inside = inside;
    this.outside = new Set(outside);
    this.accountId = accountId;
    this.name = name;
    this.siteAdmin = siteAdmin;
    this.credentialId = credentialId;
    this.onBehalfOf = onBehalfOf ?? undefined;
    this.tokenIssuer = tokenIssuer;
    this.roles = roles;
  }

  /** The projects that they may see. */
  get projectIds(): number[] {
    return this.inside.filter((id) => this.siteAdmin || id in this.roles);
  }

  roleIn(projectId: number): Role | undefined {
    return this.outside.has(projectId) ? undefined : this.roleInAnyEnvironment(projectId);
  }

  roleInAnyEnvironment(projectId: number): Role | undefined {
    return this.siteAdmin ? 'admin' : this.roles[projectId];
  }

  /** Only for what is about several environments by its nature, such as the list of them. */
  hasInAnyEnvironment(role: Role, projectId: number): boolean {
    return includesRole(this.roleInAnyEnvironment(projectId), role);
  }

  has(role: Role, projectId: number): boolean {
    return includesRole(this.roleIn(projectId), role);
  }

  requirePerson(): void {
    if (this.onBehalfOf !== undefined) throw new Refusal('forbidden', msg('not_for_service_accounts'));
  }

  requireSiteAdmin(): void {
    if (!this.siteAdmin) throw new Refusal('forbidden', msg('needs_site_admin'));
  }
}
