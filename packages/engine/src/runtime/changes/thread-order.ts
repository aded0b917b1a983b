import { type Actor, type Role, ROLES } from '@daywheel/core/actor';
import type { Language } from '@daywheel/core/messages/language';
import type { Message } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import { deserializeError, type ErrorObject, serializeError } from 'serialize-error';
import type { Queryable } from '../../database/connection';
import type { StoredAnswer } from './answer';
import { decodeWithMessages, encodeWithMessages } from './encoding';
import { type Concerns, NotItsTurn } from './turns';

// What goes to a planning thread and comes back. Only data can, so actors and errors are taken apart.

interface Grants {
  name: string;
  environment: string;
  onBehalfOf?: string;
  byProject: Map<number, Role[]>;
}

/** No project has this id. The roles in it are those in a project that does not exist yet. */
const NEW_PROJECT = 0;

export async function grantsOf(db: Queryable, actor: Actor): Promise<Grants> {
  const projects = [{ id: NEW_PROJECT }, ...(await db.query<{ id: number }>('SELECT id FROM project'))];
  const byProject = new Map(projects.map(({ id }) => [id, ROLES.filter((role) => actor.has(role, id))]));
  return { name: actor.name, environment: actor.environment, onBehalfOf: actor.onBehalfOf, byProject };
}

export function actorWith({ name, environment, onBehalfOf, byProject }: Grants): Actor {
  return {
    name,
    environment,
    onBehalfOf,
    has: (role, projectId) => (byProject.get(projectId) ?? byProject.get(NEW_PROJECT)!).includes(role),
  };
}

export type ThreadOrder =
  | {
      do: 'plan';
      databaseUrl: string;
      kind: string;
      request: object;
      grants: Grants;
      now: number;
      changeId?: number;
    }
  | { do: 'skim'; body: Uint8Array; bulky: string }
  | { do: 'render'; answer: StoredAnswer; language: Language };

type Failure = { refusal: Uint8Array } | { otherId: number; concerns?: Concerns } | { error: ErrorObject };

export type ThreadReply<Result> = { result: Result } | { failure: Failure };

export interface ThreadReport<Result> {
  reply: ThreadReply<Result>;
  bytesHeld: number;
}

export function failureOf(error: unknown): Failure {
  if (error instanceof NotItsTurn) return { otherId: error.otherId, concerns: error.concerns };
  if (error instanceof Refusal)
    return { refusal: encodeWithMessages([error.kind, error.detail, error.problems]) };
  return { error: serializeError(error) };
}

export function errorOf(failure: Failure): Error {
  if ('otherId' in failure) return new NotItsTurn(failure.otherId, failure.concerns);
  if ('error' in failure) return deserializeError(failure.error);
  return new Refusal(...(decodeWithMessages(failure.refusal) as [Refusal['kind'], Message, Problem[]]));
}
