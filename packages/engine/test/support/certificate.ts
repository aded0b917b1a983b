import { execFileSync } from 'node:child_process';

/** A new self-signed certificate for 127.0.0.1, and for no name but the one given. */
export function makeCertificate(name?: string) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout - -days 2';
  const names = `-subj /CN=daywheel-test -addext subjectAltName=IP:127.0.0.1${name ? `,DNS:${name}` : ''}`;
  const pem = execFileSync('openssl', `${request} ${names}`.split(' '), { encoding: 'utf8', stdio: 'pipe' });
  const [key, cert] = pem.split(/(?=-----BEGIN CERTIFICATE)/);
  return { key: key!, cert: cert! };
}
