import type { z } from 'zod';

export type EngineName = 'podman' | 'docker';

/** What an engine says of itself. */
export interface EngineFacts {
  /** Root in its containers is the worker's own account. */
  isRootless: boolean;
  limitsMemoryAndProcesses: boolean;
  limitsCpus: boolean;
  cpus: number;
  /** Its storage and sockets. */
  paths: string[];
}

/** All in which Podman and Docker differ. */
export interface Dialect {
  program: EngineName;
  /** Reads the answer to `info`. */
  facts: z.ZodType<EngineFacts>;
  /** The variable that gives its service's address. */
  addressVariable: string;
  /** Makes `pull` take a name for one in a registry, and a short name for one in Docker Hub. */
  registryPrefix: string;
  runOptions: string[];
  /** Options for `rm` to kill with no grace. */
  removeOptions: string[];
}

export interface ContainerEngine extends Dialect, EngineFacts {
  /** The environment of its commands. */
  env: Record<string, string>;
}
