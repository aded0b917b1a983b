import { execFileSync } from 'node:child_process';
import { createHmac, pbkdf2Sync, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeCertificate } from '../../../../packages/engine/test/support/certificate';
import { ensureInstalled } from '../../../cli/src/launcher/install';
import { CONDA_PREFIX, findProgram } from '../../../cli/src/launcher/programs';
import { PASSWORD, startServer } from './databases';
import { closedPort } from './http-server';

const HOME = process.env.TEST_TRINO_HOME ?? join(CONDA_PREFIX, 'opt/trino-server');

function install() {
  const packages = { apt: ['openjdk-17-jre-headless'], brew: ['openjdk@17'] };
  ensureInstalled({ name: 'Java', isInstalled: () => findProgram('java') !== undefined, packages });
  if (existsSync(HOME)) return;
  const micromamba = findProgram('micromamba');
  if (!micromamba) throw new Error('These tests need micromamba, or a Trino in TEST_TRINO_HOME.');
  // By its address it installs without the Java that it names, which is not built for every processor.
  const search = 'search --json --override-channels --channel conda-forge trino-server=434'.split(' ');
  const { url } = JSON.parse(execFileSync(micromamba, search, { encoding: 'utf8' })).result.pkgs[0];
  ensureInstalled({ name: 'Trino', isInstalled: () => existsSync(HOME), packages: { conda: [url] } });
}

/** One node, with Iceberg as `lake` and `tpch`. It takes the password or `token` on HTTPS, and anyone on HTTP. */
export async function startTrino() {
  install();
  const { key, cert } = makeCertificate();
  const plainPort = await closedPort();
  const [salt, tokenKey] = [randomBytes(16), randomBytes(32)];
  const filesIn = (folder: string, port: number) => ({
    'tls.pem': key + cert,
    passwords: `etl:1000:${salt.toString('hex')}:${pbkdf2Sync(PASSWORD, salt, 1000, 64, 'sha1').toString('hex')}`,
    'token.key': tokenKey.toString('base64'),
    'etc/password-authenticator.properties': 'password-authenticator.name=file\nfile.password-file=passwords',
    'etc/catalog/tpch.properties': 'connector.name=tpch',
    'etc/catalog/lake.properties': `connector.name=iceberg
      iceberg.catalog.type=TESTING_FILE_METASTORE
      hive.metastore.catalog.dir=file://${folder}/lake`,
    'etc/config.properties': `node.environment=test
      node.bind-ip=127.0.0.1
      node.internal-address=127.0.0.1
      discovery.uri=http://127.0.0.1:${plainPort}
      internal-communication.shared-secret=${salt.toString('hex')}
      http-server.log.enabled=false
      http-server.http.port=${plainPort}
      http-server.https.enabled=true
      http-server.https.port=${port}
      http-server.https.keystore.path=tls.pem
      http-server.authentication.type=PASSWORD,JWT
      http-server.authentication.jwt.key-file=token.key
      http-server.authentication.allow-insecure-over-http=true
      task.concurrency=1`,
  });
  const server = await startServer(
    (folder) => {
      mkdirSync(join(folder, 'plugin'));
      for (const name of ['iceberg', 'tpch', 'password-authenticators'])
        symlinkSync(join(HOME, 'plugin', name), join(folder, 'plugin', name));
      return [];
    },
    (folder, port) => {
      for (const [name, text] of Object.entries(filesIn(folder, port))) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), text);
      }
      const options =
        '-Xmx2G -XX:+UseG1GC -XX:TieredStopAtLevel=1 -Djdk.attach.allowAttachSelf=true -Dfile.encoding=UTF-8';
      const start = ['-Dconfig=etc/config.properties', '-cp', `${HOME}/lib/*`, 'io.trino.server.TrinoServer'];
      return [findProgram('java')!, ...options.split(' '), ...start];
    },
    /SERVER STARTED/,
    'SIGKILL',
    150_000,
  );
  const unsigned = [{ alg: 'HS256' }, { sub: 'etl' }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return {
    ...server,
    plainPort,
    settings: { type: 'trino', ...server.address, tls: 'verify', ca: cert, auth: 'password' } as const,
    token: `${unsigned}.${createHmac('sha256', tokenKey).update(unsigned).digest('base64url')}`,
  };
}
