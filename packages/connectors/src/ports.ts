const DATABASE_PORTS = { postgres: 5432, mysql: 3306 };
const MAIL_PORTS = { if_offered: 25, starttls: 587, implicit: 465, off: 25 };

type Server = { type: keyof typeof DATABASE_PORTS } | { type: 'smtp'; tls: keyof typeof MAIL_PORTS };

/** For a connection that names no port. */
export function usualPortOf(server: Server): number {
  return server.type === 'smtp' ? MAIL_PORTS[server.tls] : DATABASE_PORTS[server.type];
}
