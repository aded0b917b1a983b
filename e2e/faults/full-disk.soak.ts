import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { removeTemporaryFolders, temporaryFolder } from '../support/folders';
import { eventually, withCluster } from './support/cluster';

jest.setTimeout(120_000);

const disk = temporaryFolder();
// This needs root, on Linux.
const isMounted =
  spawnSync('mount', ['-t', 'tmpfs', '-o', 'mode=0711,size=300m', 'tmpfs', disk]).status === 0;
afterAll(() => {
  if (isMounted) spawnSync('umount', ['--lazy', disk]);
  removeTemporaryFolders();
});

(isMounted ? test : test.skip)(
  "when the database's disk fills, requests are refused, nothing is lost, and work resumes",
  () =>
    withCluster(
      1,
      async (cluster) => {
        const { ledger } = cluster;
        await cluster.addWorker();
        // A worker holds 2 MB of a log that it cannot store, and then the task waits. So the first part always fits.
        const talked = join(temporaryFolder(), 'talked');
        const say = (bytes: number) => `head -c ${bytes} /dev/urandom | base64`;
        const talk = `${ledger.until('full')}; ${say(1_000_000)}; touch ${talked}; ${say(2_000_000)}; echo last`;
        await cluster.push({ talker: { shell: ledger.script(talk) }, plain: {} });
        await cluster.run('talker');
        await cluster.expectStarts(/talker/, 1);

        const filler = join(disk, 'filler');
        expect(spawnSync('dd', ['if=/dev/zero', `of=${filler}`, 'bs=4k']).stderr.toString()).toMatch(
          /No space/,
        );
        ledger.open('full');
        const answers = [];
        for (let n = 0; n < 200; n++) answers.push(await cluster.run('plain').then(() => 'accepted', String));
        expect(answers).toContain("Error: The database's disk is full.");
        expect(answers.filter((answer) => !/accepted|disk is full|cannot be reached/.test(answer))).toEqual(
          [],
        );
        await eventually(() => expect(existsSync(talked)).toBe(true));

        rmSync(filler);
        await eventually(() => cluster.run('plain'));
        const accepted = answers.filter((answer) => answer === 'accepted').length + 1;
        await cluster.expectTally(/./, { 'succeeded 1': accepted + 1 });
        expect(ledger.instances('end', /talker/)).toHaveLength(1);
        await cluster.expectStarts(/plain/, accepted);
        expect(await cluster.query('SELECT sum(length(content)) > 4e6 AS whole FROM log_chunk')).toEqual([
          { whole: true },
        ]);
      },
      { storesFolder: disk },
    ),
);
