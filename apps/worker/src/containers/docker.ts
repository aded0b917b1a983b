import { z } from 'zod';
import type { Dialect } from './engine';

const info = z.object({
  NCPU: z.number(),
  MemoryLimit: z.boolean(),
  PidsLimit: z.boolean(),
  CpuCfsQuota: z.boolean(),
  SecurityOptions: z.array(z.string()).nullish(),
  DockerRootDir: z.string(),
});

/** Some versions exit with 0 when the daemon does not answer. */
function unlessFailed(said: { ServerErrors?: string[] }): unknown {
  if (said.ServerErrors?.length) throw new Error(said.ServerErrors[0]);
  return said;
}

const PROXIES = ['http', 'https', 'ftp', 'no', 'all'].map((kind) => `${kind}_proxy`);

export const docker: Dialect = {
  program: 'docker',
  facts: z.preprocess(unlessFailed, info).transform((said) => ({
    isRootless: said.SecurityOptions?.includes('name=rootless') ?? false,
    limitsMemoryAndProcesses: said.MemoryLimit && said.PidsLimit,
    limitsCpus: said.CpuCfsQuota,
    cpus: said.NCPU,
    paths: [said.DockerRootDir],
  })),
  addressVariable: 'DOCKER_HOST',
  registryPrefix: '',
  // Docker adds the proxies in its config.json, with their passwords, unless the command names those variables.
  runOptions: PROXIES.flatMap((name) => [`--env=${name}`, `--env=${name.toUpperCase()}`]),
  removeOptions: [],
};
