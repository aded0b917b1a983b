import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from './support/folders';
import { cleanUp, startProduct } from './support/product';
import { eventually } from '../packages/engine/test/support/engine';

afterAll(cleanUp);

test.each([
  ['Redis', {}],
  ['PostgreSQL', { REDIS_URL: 'none' }],
])('a diamond of shell tasks runs on time and in order, with the queue in %s', async (store, env) => {
  const product = await startProduct({ env });
  expect(product.output()).toContain(`queue in ${store}`);
  const ledger = join(temporaryFolder(), 'ledger');
  const planTime = Math.ceil(Date.now() / 1000) * 1000 + 8000;
  const task = (name, upstreams) => `
  ${name}:
    shell: ./step.sh ${name}
    schedule: { daily: "${new Date(planTime).toISOString().slice(11, 19)}" }
    effective: immediate
    depends_on: [${upstreams}]`;

  await product.push({
    'step.sh': `#!/bin/sh\necho "start $1" >> ${ledger}; sleep 0.1; echo "end $1" >> ${ledger}\n`,
    'diamond.yaml': `timezone: UTC\ntasks:${task('bottom', 'left, right')}${task('left', 'top')}${task('right', 'top')}${task('top', '')}`,
  });
  const instances = await eventually(async () => {
    const succeeded = await product.json('instances', '--state', 'succeeded');
    expect(succeeded).toHaveLength(4);
    return succeeded;
  });

  const lines = readFileSync(ledger, 'utf8').trim().split('\n');
  expect(lines.slice(0, 2)).toEqual(['start top', 'end top']);
  expect(lines.slice(2, -2).sort()).toEqual(['end left', 'end right', 'start left', 'start right']);
  expect(lines.slice(-2)).toEqual(['start bottom', 'end bottom']);
  for (const { startedAt } of instances) expect(Date.parse(startedAt)).toBeGreaterThanOrEqual(planTime);
});
