import { useRig } from './support/rig';

const onLinux = process.platform === 'linux' ? describe : describe.skip;

onLinux('in their sandboxes', () => {
  const rig = useRig();

  test('attempts that run together have different process ids, so /tmp/load.$$ is not one file', async () => {
    const shell = `echo $$ >> ${rig.folder}/ids; until [ "$(wc -l < ${rig.folder}/ids)" = 4 ]; do sleep 0.05; done`;
    await Promise.all(
      ['default', 'default', 'other', 'other'].map((project) => rig.run({ shell }, { project })),
    );
    expect(new Set(await rig.pids('ids', 4)).size).toBe(4);
  });

  test('tasks are the first that the kernel kills for memory', async () => {
    expect((await rig.run({ shell: 'cat /proc/self/oom_score_adj' })).log).toBe('1000\n');
  });

  test("a project keeps its cache and temporary files between attempts, and another's are its own", async () => {
    const list = 'find "$XDG_CACHE_HOME" "$TMPDIR" -name note | wc -l';
    const write = 'mkdir -p "$XDG_CACHE_HOME"; touch "$XDG_CACHE_HOME/$0" "$TMPDIR/$0"';
    await rig.run({ shell: `sh -ec '${write}' note` });
    expect((await rig.run({ shell: list })).log).toBe('2\n');
    expect((await rig.run({ shell: `sh -ec '${write}' own; ${list}` }, { project: 'other' })).log).toBe(
      '0\n',
    );
  });
});
