import { z } from 'zod';
import type { Dialect } from './engine';

const info = z.object({
  host: z.object({
    cpus: z.number(),
    cgroupControllers: z.array(z.string()).nullish(),
    security: z.object({ rootless: z.boolean() }),
    remoteSocket: z.object({ path: z.string().optional() }).nullish(),
  }),
  store: z.object({ graphRoot: z.string(), runRoot: z.string(), volumePath: z.string() }),
});

export const podman: Dialect = {
  program: 'podman',
  facts: info.transform(({ host, store }) => {
    const controllers = host.cgroupControllers ?? [];
    return {
      isRootless: host.security.rootless,
      limitsMemoryAndProcesses: controllers.includes('memory') && controllers.includes('pids'),
      limitsCpus: controllers.includes('cpu'),
      cpus: host.cpus,
      paths: [...Object.values(store), host.remoteSocket?.path?.replace('unix://', '') ?? []].flat(),
    };
  }),
  addressVariable: 'CONTAINER_HOST',
  registryPrefix: 'docker://',
  // Podman looks for its detach keys even without a terminal, and a secret may hold those bytes.
  runOptions: ['--pid=private', '--http-proxy=false', '--detach-keys='],
  removeOptions: ['--time=0'],
};
