import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import { MAX_REQUEST_BYTES } from '@daywheel/core/limits';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply } from 'fastify';
import { Credentials } from './auth/credentials';
import { AppModule } from './app.module';
import { AuditLog } from './audit/audit-log';
import { prepareFirstStart } from './first-start';
import { serveConsole } from './http/console';
import { Gate } from './http/gate';
import { keepDigits } from './http/json';
import { translateAnswers } from './http/language';
import { skimLargeBodies } from './http/large-body';
import { ProblemFilter } from './http/problem.filter';
import type { ServerSettings } from './settings';
import { serveWorkers, type WorkersOptions } from './workers/serve-workers';
import { UpgradableRequest } from './workers/upgradable-request';

export interface ServerOptions extends ServerSettings, Pick<WorkersOptions, 'engine' | 'localWorkers'> {
  host: string;
  port: number;
  /** For the first administrator, if there is none yet. Random by default. */
  adminPassword?: string;
}

export interface Server {
  url: string;
  /** A site administrator's token for the CLI on this machine. It ends with this process. */
  token: string;
  /** The password of the user `admin`, on the start that created it. */
  firstPassword: string | null;
  close(): Promise<void>;
}

export async function startServer({
  engine,
  host,
  port,
  adminPassword,
  localWorkers,
  ...settings
}: ServerOptions): Promise<Server> {
  const [firstPassword, app] = await Promise.all([
    prepareFirstStart(engine, adminPassword),
    createApp(engine, settings),
  ]);
  const dismissWorkers = await serveWorkers(app.getHttpServer(), {
    engine,
    secretKey: settings.secretKey,
    localWorkers,
  });
  await app.listen(port, host);
  return {
    url: addressOf(app.getHttpServer().address() as AddressInfo),
    token: app.get(Credentials).localToken,
    firstPassword,
    close: () => dismissWorkers().then(() => app.close()),
  };
}

async function createApp(engine: Engine, settings: ServerSettings): Promise<NestFastifyApplication> {
  const adapter = new FastifyAdapter({
    http: { IncomingMessage: UpgradableRequest },
    bodyLimit: MAX_REQUEST_BYTES,
    trustProxy: settings.trustProxy,
    // Streams of events and logs never end by themselves.
    forceCloseConnections: true,
    routerOptions: { maxParamLength: 4096 },
    skipMiddie: true,
    frameworkErrors: (error: Error, _request: unknown, reply: FastifyReply) =>
      app.get(ProblemFilter).send(error, reply),
  });
  const app: NestFastifyApplication = await NestFactory.create<NestFastifyApplication>(
    AppModule.on(engine, settings),
    adapter,
    {
      abortOnError: false,
      bodyParser: false,
      logger: false,
    },
  );
  app.enableCsrfProtection();
  app.useSecurityHeaders({
    contentSecurityPolicy: {
      directives: {
        fontSrc: ["'self'", 'data:'],
        styleSrc: ["'self'", "'unsafe-inline'"],
        frameAncestors: "'none'",
        // Plain HTTP on a private network has to work too.
        upgradeInsecureRequests: null,
      },
    },
    // With no referrer at all, some browsers also withhold the origin that the check above compares.
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: { includeSubDomains: false },
    xFrameOptions: { action: 'deny' },
  });
  const fastify = adapter.getInstance();
  fastify.removeContentTypeParser('text/plain');
  keepDigits(fastify);
  translateAnswers(fastify);
  skimLargeBodies(fastify, engine);
  app.get(Gate).watchRoutes(fastify);
  fastify.addHook('onSend', (request, reply) => app.get(AuditLog).record(request, reply.statusCode));
  if (settings.consoleDir) await serveConsole(fastify, settings.consoleDir);
  return app;
}

function addressOf({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`;
  return family === 'IPv6' ? `http://[${address}]:${port}` : `http://${address}:${port}`;
}
