import type { ConnectionSettings } from '@daywheel/core/api/credentials';
import { usualPortOf } from '@daywheel/connectors/ports';
import { Databases, type Server } from '@daywheel/sql-tables/tasks/databases';
import type { Queryable } from '../../../database/connection';
import { listVariables } from '../../../lifecycle/reads/variables';
import type { Scope } from '../candidates';

function serverOf(settings: ConnectionSettings): Server | null {
  if (settings.type === 'smtp') return null;
  if (settings.type === 'treasure_data') {
    const { hostname, port, protocol } = new URL(settings.endpoint);
    return { ...settings, host: hostname, port: Number(port || (protocol === 'https:' ? 443 : 80)) };
  }
  const server = { ...settings, port: settings.port ?? usualPortOf(settings) };
  return settings.type === 'postgres' ? { ...server, database: settings.database ?? settings.user } : server;
}

export async function loadDatabases(db: Queryable, project: Scope): Promise<Databases> {
  const [stored] = await db.query<{
    connections: Record<string, ConnectionSettings> | null;
    secrets: string[] | null;
  }>(
    `SELECT json_object_agg(name, settings - 'ca') FILTER (WHERE kind = 'connection') AS connections,
       array_agg(name) FILTER (WHERE kind = 'secret') AS secrets
     FROM project_credential WHERE project_id = $1`,
    [project.id],
  );
  const connections = Object.entries(stored!.connections ?? {});
  const variables = await listVariables(db, project.id);
  return new Databases({
    project: project.name,
    environment: project.environment,
    connections: new Map(connections.map(([name, settings]) => [name, serverOf(settings)])),
    secrets: new Set(stored!.secrets),
    variables: new Map(variables.map(({ name, value }) => [name, value])),
  });
}
