import { cpus, totalmem } from 'node:os';
import { cleanUp } from '../e2e/support/product';
import type { Figure } from './support/figures';
import { connectionLimit } from './workloads/connection-limit';
import { chain, layered, punctuality, virtual, wide, wideProjects } from './workloads/dispatch';
import { files } from './workloads/files';
import { footprint, forEach, push } from './workloads/footprint';
import { forecast, month } from './workloads/forecast';
import { generation } from './workloads/generation';
import { migration } from './workloads/migration';
import { neighbours } from './workloads/neighbours';
import { rerun, why } from './workloads/operations';
import { reads } from './workloads/reads';
import { scaling } from './workloads/scaling';
import { screens } from './workloads/screens';
import { signals } from './workloads/signals';
import { sqlPush } from './workloads/sql-push';
import { steps } from './workloads/steps';
import { tables } from './workloads/tables';
import { trends } from './workloads/trends';
import { chainWithValues } from './workloads/values';
import { waits, waitsBesideHanging } from './workloads/waits';

type Workload = () => Promise<Figure[]>;

const WORKLOADS: Record<string, Workload> = {
  wide,
  'wide-projects': wideProjects,
  layered,
  chain,
  'chain-values': chainWithValues,
  'connection-limit': connectionLimit,
  virtual,
  steps,
  files,
  waits,
  'waits-beside-hanging': waitsBesideHanging,
  signals,
  punctuality,
  why,
  rerun,
  push,
  'for-each': forEach,
  'sql-push': sqlPush,
  footprint,
  generation,
  forecast,
  month,
  screens,
  tables,
  reads,
  trends,
  scaling,
  neighbours,
  migration,
};

async function main(names: string[]): Promise<void> {
  const unknown = names.find((name) => !(name in WORKLOADS));
  if (unknown)
    throw new Error(`There is no workload "${unknown}". Choose from ${Object.keys(WORKLOADS).join(', ')}.`);
  console.log(
    `${cpus().length} cores (${process.arch}), ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}\n`,
  );
  console.log('| Workload | Daywheel | Baseline | Ratio |\n| --- | --- | --- | --- |');
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    if (names.length > 0 && !names.includes(name)) continue;
    for (const { what, result, baseline = '', ratio = '' } of await workload().finally(cleanUp)) {
      console.log(`| ${what} | ${result} | ${baseline} | ${ratio} |`);
    }
  }
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
