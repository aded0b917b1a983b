import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { causeOf } from '@daywheel/core/error-cause';
import { type Message, msg } from '@daywheel/core/messages/message';
import { SECOND } from '@daywheel/core/time/duration';
import { docker } from './docker';
import type { ContainerEngine, Dialect, EngineName } from './engine';
import { outputOf } from './engine-command';
import { podman } from './podman';

export interface EngineOptions {
  /** `auto` takes Podman or else Docker. Without a choice there is no engine. */
  containerEngine?: EngineName | 'auto' | 'none';
}

export type FoundEngine = { /** What no task may see. */ hidden: string[] } & (
  | { engine: ContainerEngine; gap: null }
  | { engine: undefined; gap: Message }
);

const ANSWER_WITHIN = 20 * SECOND;
const SOCKET = 'unix://';

/** An engine gets no more of the worker's environment, since Podman fills in a bare name in an image's ENV from it. */
const FOR_ENGINE =
  /^(PATH|HOME|USER|DBUS_SESSION_BUS_ADDRESS|XDG_(RUNTIME_DIR|CONFIG_HOME|DATA_HOME)|CONTAINERS_\w+|CONTAINER_HOST|DOCKER_(HOST|CONFIG|CONTEXT))$/;

/** The settings and sockets that the environment has moved from their usual places. */
async function movedPaths(env: NodeJS.ProcessEnv): Promise<string[]> {
  const folders = [env.XDG_CONFIG_HOME && join(env.XDG_CONFIG_HOME, 'containers'), env.DOCKER_CONFIG];
  // Only what exists can be hidden, and a task could otherwise be the one to make it.
  for (const folder of folders) if (folder) await mkdir(folder, { recursive: true }).catch(() => {});
  const files = Object.entries(env)
    .filter(([name]) =>
      /^(CONTAINERS_\w*CONF\w*|CONTAINER_HOST|DOCKER_HOST|REGISTRY_AUTH_FILE|XDG_RUNTIME_DIR)$/.test(name),
    )
    .map(([, value]) => value?.replace(SOCKET, ''));
  return [...folders, ...files].filter((path): path is string => path?.startsWith('/') ?? false);
}

/** The sockets that the environment names, whether or not they exist yet. */
export function engineSockets(): string[] {
  const addresses = [podman, docker].map(({ addressVariable }) => process.env[addressVariable] ?? '');
  return addresses.filter((each) => each.startsWith(SOCKET)).map((each) => each.slice(SOCKET.length));
}

/** Null if it is not installed. */
async function ask(dialect: Dialect): Promise<FoundEngine | null> {
  const { program, addressVariable: variable } = dialect;
  const without = (gap: Message, hidden: string[] = []): FoundEngine => ({ engine: undefined, gap, hidden });
  // Another machine does not have the task's files, and any task could reach a port on this one.
  if (process.env[variable] && !process.env[variable].startsWith(SOCKET))
    return without(msg('engine_is_remote', { variable }));
  const given = Object.entries(process.env).filter(([name]) => FOR_ENGINE.test(name));
  const env = Object.fromEntries(given) as Record<string, string>;
  try {
    const info = await outputOf(program, ['info', '--format', '{{json .}}'], { env, timeout: ANSWER_WITHIN });
    const facts = dialect.facts.parse(JSON.parse(info));
    if (!facts.limitsMemoryAndProcesses) return without(msg('engine_cannot_limit', { program }), facts.paths);
    return { engine: { ...dialect, ...facts, env }, gap: null, hidden: facts.paths };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    return without(msg('engine_not_usable', { program, cause: causeOf(error) }));
  }
}

/** Finds an engine that works, or else the reason why there is none. */
export async function findEngine({ containerEngine = 'none' }: EngineOptions): Promise<FoundEngine> {
  const hidden = await movedPaths(process.env);
  if (containerEngine === 'none') return { engine: undefined, gap: msg('engine_turned_off'), hidden };
  const dialects = [podman, docker].filter(({ program }) => [program, 'auto'].includes(containerEngine));
  let gap: Message | undefined;
  for (const dialect of dialects) {
    const found = await ask(dialect);
    hidden.push(...(found?.hidden ?? []));
    if (found?.engine) return { ...found, hidden };
    gap ??= found?.gap;
  }
  gap ??= msg('engine_not_installed', { programs: dialects.map(({ program }) => program) });
  return { engine: undefined, gap, hidden };
}
