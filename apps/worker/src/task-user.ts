import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { msg } from '@daywheel/core/messages/message';
import { isInherited } from '@daywheel/core/parameters/inherited';
import { Refusal } from '@daywheel/core/refusal';

export interface TaskUser {
  name: string;
  uid: number;
  gid: number;
  home: string;
}

export async function findTaskUser(name: string): Promise<TaskUser> {
  if (process.getuid?.() !== 0) throw new Refusal('invalid', msg('task_user_needs_root'));
  const unknown = new Refusal('invalid', msg('task_user_unknown', { name }));
  if (!/^[A-Za-z_][\w.-]*$/.test(name)) throw unknown;
  const script = `id -u ${name} && id -g ${name} && echo ~${name}`;
  const { stdout } = await promisify(execFile)('/bin/sh', ['-c', script]).catch(() =>
    Promise.reject(unknown),
  );
  const [uid, gid, home = '/'] = stdout.split('\n');
  return { name, uid: Number(uid), gid: Number(gid), home };
}

/** All that a task gets of the worker's environment. */
export function inheritedEnvironment(user: TaskUser | undefined): NodeJS.ProcessEnv {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => isInherited(name)));
  return user
    ? { ...inherited, HOME: user.home, USER: user.name, LOGNAME: user.name, TMPDIR: undefined }
    : inherited;
}
