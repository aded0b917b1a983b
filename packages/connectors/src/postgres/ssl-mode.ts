import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Encryption, TlsClientConfig } from './tls-client';

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];

/** Where libpq looks in ~/.postgresql for a file that neither the address nor a variable names. */
const USUAL_FILES = {
  sslrootcert: 'root.crt',
  sslcrl: 'root.crl',
  sslcert: 'postgresql.crt',
  sslkey: 'postgresql.key',
};
const TLS_PARAMETERS = ['ssl', 'sslmode', 'sslpassword', ...Object.keys(USUAL_FILES)];

/** Reads an address's TLS parameters as libpq does, and keeps them from the driver, which reads them otherwise. */
export function addressConfig(url: string): TlsClientConfig {
  const [base, query = ''] = url.split(/\?(.*)/s);
  const parameters = new URLSearchParams(query);
  const others = query.split('&').filter((pair) => !TLS_PARAMETERS.includes(pair.split('=')[0]!));
  return { connectionString: `${base}?${others.join('&')}`, encryptions: () => encryptionsOf(parameters) };
}

/** The file in which the client's private key is looked for. */
export function clientKeyFile(url: string): string {
  return pathOf(new URLSearchParams(url.split('?')[1]), 'sslkey') ?? usualPathOf('sslkey');
}

function usualPathOf(name: keyof typeof USUAL_FILES): string {
  return join(homedir(), '.postgresql', USUAL_FILES[name]);
}

function encryptionsOf(parameters: URLSearchParams): Encryption[] {
  const mode = modeOf(parameters);
  if (mode === 'disable') return [false];
  const tls = tlsOptionsOf(parameters, mode);
  if (mode === 'allow') return [false, tls];
  return mode === 'prefer' ? [tls, false] : [tls];
}

function modeOf(parameters: URLSearchParams): string {
  const ssl = parameters.get('ssl');
  if (ssl !== null && ssl !== 'true')
    throw new Refusal('invalid', msg('ssl_parameter_unclear', { value: ssl }));
  const mode =
    parameters.get('sslmode') ??
    (ssl ? 'require' : process.env.PGSSLMODE) ??
    (trustsSystem(parameters) ? 'verify-full' : 'prefer');
  if (!MODES.includes(mode)) throw new Refusal('invalid', msg('unknown_sslmode', { mode, modes: MODES }));
  if (trustsSystem(parameters) && mode !== 'verify-full')
    throw new Refusal('invalid', msg('system_roots_need_verify', { mode }));
  return mode;
}

function tlsOptionsOf(parameters: URLSearchParams, mode: string): ConnectionOptions {
  const ca = trustsSystem(parameters) ? undefined : read(parameters, 'sslrootcert');
  // Anyone can get a certificate from a public authority, so without one's own the name must be checked too.
  const checksName = mode === 'verify-full' || ca === undefined;
  return {
    ca,
    crl: ca && read(parameters, 'sslcrl'),
    cert: read(parameters, 'sslcert'),
    key: read(parameters, 'sslkey'),
    passphrase: parameters.get('sslpassword') ?? undefined,
    rejectUnauthorized: ca !== undefined || mode.startsWith('verify'),
    ...(!checksName && { checkServerIdentity: () => undefined }),
  };
}

function trustsSystem(parameters: URLSearchParams): boolean {
  return pathOf(parameters, 'sslrootcert') === 'system';
}

function pathOf(parameters: URLSearchParams, name: keyof typeof USUAL_FILES): string | undefined {
  return parameters.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
}

/** A file that is named must exist: libpq passes over a misspelt one, and then checks nothing. */
function read(parameters: URLSearchParams, name: keyof typeof USUAL_FILES): Buffer | undefined {
  const usual = usualPathOf(name);
  const path = pathOf(parameters, name) ?? (existsSync(usual) ? usual : undefined);
  return path === undefined ? undefined : readFileSync(path);
}
