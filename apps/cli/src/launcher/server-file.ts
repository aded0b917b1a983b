import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { WorkerSettings } from '../settings';

/** How the CLI on the server's machine finds the server and signs in. */
export interface ServerAccess {
  url: string;
  token: string;
  /** The worker's settings, so that workers that join later run tasks in the same way. */
  worker?: WorkerSettings;
}

function serverFile(dataDir: string): string {
  return join(dataDir, 'server.json');
}

export function readServerFile(dataDir: string): ServerAccess {
  return JSON.parse(readFileSync(serverFile(dataDir), 'utf8')) as ServerAccess;
}

export function writeServerFile(dataDir: string, access: ServerAccess): void {
  writeFileSync(serverFile(dataDir), JSON.stringify(access), { mode: 0o600 });
}

export function removeServerFile(dataDir: string): void {
  rmSync(serverFile(dataDir), { force: true });
}
