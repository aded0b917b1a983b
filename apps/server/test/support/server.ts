import { randomBytes } from 'node:crypto';
import type { Role } from '@daywheel/core/actor';
import { ApiClient, ApiError } from '@daywheel/core/api/client';
import { forecastsFrom } from '@daywheel/engine/features/forecast/forecasts';
import type { EngineOptions } from '@daywheel/engine/runtime/engine';
import { createTestEngine } from '../../../../packages/engine/test/support/engine';
import { type ServerOptions, startServer } from '../../src/start';

export type TestServer = Awaited<ReturnType<typeof createTestServer>>;

/** A real server on a database of its own, with no scheduler and no worker. `api` is a site administrator. */
export async function createTestServer(
  options: Partial<EngineOptions> = {},
  settings: Partial<ServerOptions> = {},
) {
  const test = await createTestEngine(options);
  const { engine } = test;
  const secretKey = randomBytes(32);
  const server = await startServer({
    engine,
    host: '127.0.0.1',
    port: 0,
    secretKey,
    forecasts: forecastsFrom(engine),
    ...settings,
  });
  const clientWith = (token?: string, environment?: string) =>
    new ApiClient({ baseUrl: server.url, token, environment, transport: fetch });
  const api = clientWith(server.token);
  const apiIn = (environment?: string) => clientWith(server.token, environment);

  /** A user without a password, since hashing one is slow. */
  async function addUser(name: string, roles: Record<string, Role> = {}, environment?: string) {
    await engine.query(
      "INSERT INTO account (name, password_hash, site_admin, created_at) VALUES ($1, '', false, 0)",
      [name],
    );
    for (const [project, role] of Object.entries(roles)) {
      await apiIn(environment).call('PUT /projects/:project/members/:user', {
        params: { project, user: name },
        body: { role },
      });
    }
    const { token } = await api.call('POST /tokens', { body: { name: 'test', user: name } });
    return { token, api: clientWith(token, environment) };
  }

  function push(
    files: Record<string, string>,
    { project = 'default', environment, ...options }: PushOptions = {},
  ) {
    const encoded = Object.entries(files).map(([path, text]) => ({
      path,
      content: Buffer.from(text).toString('base64'),
      executable: text.startsWith('#!'),
    }));
    return apiIn(environment).call('POST /projects/:project/push', {
      params: { project },
      body: { files: encoded, ...options },
    });
  }

  const close = () => server.close().then(test.close);
  return {
    ...server,
    engine,
    engineSettings: test.settings,
    secretKey,
    api,
    apiIn,
    clientWith,
    addUser,
    push,
    close,
  };
}

interface PushOptions {
  project?: string;
  environment?: string;
  prune?: boolean;
  dryRun?: boolean;
  effective?: 'next_day' | 'immediate';
}

/** The error of a call that must be refused. */
export async function refusalOf(call: Promise<unknown>) {
  const error = await call.then(
    () => new Error('The call was not refused.'),
    (error: unknown) => error,
  );
  if (!(error instanceof ApiError)) throw error;
  return { status: error.status, message: error.message, problems: error.problems };
}
