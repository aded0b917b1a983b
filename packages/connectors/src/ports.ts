import { DATABASES, type DatabaseType } from '@daywheel/core/sql/databases';

const MAIL_PORTS = { if_offered: 25, starttls: 587, implicit: 465, off: 25 };

type Server = { type: DatabaseType; tls?: string } | { type: 'smtp'; tls: keyof typeof MAIL_PORTS };

/** For a connection that names no port. */
export function usualPortOf(server: Server): number {
  if (server.type === 'smtp') return MAIL_PORTS[server.tls];
  return DATABASES[server.type].ports[server.tls === 'off' ? 'plain' : 'tls'];
}
