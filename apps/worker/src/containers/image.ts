import { parseImage } from '@daywheel/core/definition/container';
import { causeOf } from '@daywheel/core/error-cause';
import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import { z } from 'zod';
import type { ContainerEngine } from './engine';
import { outputOf } from './engine-command';

export interface Image {
  name: string;
  id: string;
  /** The variables that it sets. */
  env: Record<string, string>;
}

interface Options {
  signal: AbortSignal;
  /** Where the engine keeps a download, out of any task's reach. */
  privateFolder: string;
  onPull(): void;
}

const inspection = z.tuple([
  z.object({ Id: z.string(), Config: z.object({ Env: z.array(z.string()).nullish() }).nullish() }),
]);

/** Finds an image in the engine's storage, and pulls it if it is not there. */
export async function findImage(engine: ContainerEngine, typed: string, options: Options): Promise<Image> {
  const { program, env, registryPrefix } = engine;
  const { signal, privateFolder } = options;
  const name = parseImage(typed);
  const inspect = (): Promise<string> => outputOf(program, ['image', 'inspect', name], { env, signal });
  const pull = async (): Promise<string> => {
    signal.throwIfAborted();
    options.onPull();
    // A pull runs none of the image's code, and needs the worker's proxies and registry credentials.
    const whole = { ...process.env, TMPDIR: privateFolder };
    await outputOf(program, ['pull', '--quiet', registryPrefix + name], { env: whole, signal }).catch(
      (error: unknown) => {
        throw new KnownError(msg('image_not_pulled', { image: name, cause: causeOf(error) }));
      },
    );
    return inspect();
  };
  const [{ Id, Config }] = inspection.parse(JSON.parse(await inspect().catch(pull)));
  const variables = (Config?.Env ?? []).flatMap((entry) => {
    const [, variable, value] = /^([^=]+)=(.*)/s.exec(entry) ?? [];
    return variable ? [[variable, value!] as const] : [];
  });
  return { name, id: Id, env: Object.fromEntries(variables) };
}
