import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeCertificate } from '../../../../packages/engine/test/support/certificate';
import { findProgram } from '../../../cli/src/launcher/programs';
import { PASSWORD, startServer } from './databases';
import { closedPort } from './http-server';

const user = (name: string, profile: string) =>
  `<${name}><password>${PASSWORD}</password><networks><ip>127.0.0.1</ip></networks>
    <profile>${profile}</profile><quota>default</quota></${name}>`;

/** It has the users `etl` and `reader`, on HTTPS and on HTTP. The configuration suits old and new versions. */
export async function startClickhouse() {
  const program = findProgram('clickhouse-server', 'clickhouse')!;
  const { key, cert } = makeCertificate();
  const plainPort = await closedPort();
  const server = await startServer(
    () => [],
    (folder, port) => {
      writeFileSync(join(folder, 'tls.pem'), key + cert);
      writeFileSync(
        join(folder, 'config.xml'),
        `<yandex>
          <logger><level>information</level><console>1</console></logger>
          <listen_host>127.0.0.1</listen_host><https_port>${port}</https_port><http_port>${plainPort}</http_port>
          <openSSL><server>
            <certificateFile>${folder}/tls.pem</certificateFile><privateKeyFile>${folder}/tls.pem</privateKeyFile>
            <verificationMode>none</verificationMode>
          </server></openSSL>
          <path>${folder}/data/</path><mark_cache_size>5368709120</mark_cache_size><timezone>UTC</timezone>
          <users_config>config.xml</users_config>
          <profiles><default/><reader><readonly>1</readonly></reader></profiles><quotas><default/></quotas>
          <users>${user('etl', 'default')}${user('reader', 'reader')}</users>
        </yandex>`,
      );
      return [
        program,
        ...(program.endsWith('-server') ? [] : ['server']),
        `--config-file=${folder}/config.xml`,
      ];
    },
    /Ready for connections/,
    'SIGKILL',
  );
  const settings = { type: 'clickhouse', ...server.address, tls: 'verify', ca: cert } as const;
  return { ...server, settings, plainPort };
}
