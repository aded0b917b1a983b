// Even a plain value can choose a program, an option or a module. So where a publish needs approval, a variable does too.
import { hash } from 'node:crypto';
import { serialize } from 'node:v8';
import type { Actor } from '@daywheel/core/actor';
import type { RequestDiff } from '@daywheel/core/api/approvals';
import type { WaitingRequest } from '@daywheel/core/api/publish-preview';
import { idsOf } from '@daywheel/core/ids-of';
import { MAX_WAITING_REQUESTS } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { visibleText } from '@daywheel/core/visible-text';
import { projectWithId } from '../../../lifecycle/reads/projects';
import type { Tx } from '../../../lifecycle/tx';
import { encodeWithMessages } from '../../../runtime/changes/encoding';
import {
  type Asked,
  closeRequests,
  insertRequest,
  openRequest,
  storeRequestBatch,
} from '../../publishing/approval/stored-request';
import type { VariableEdit } from './store';

function diffOf({ name, before, value }: VariableEdit): Untranslated<RequestDiff> {
  const marked = (sign: string, text: string | null): string[] =>
    text?.split('\n').map((line) => `${sign}${line}\n`) ?? [];
  const sideOf = (text: string | null): RequestDiff['before'] =>
    text === null ? null : { bytes: Buffer.byteLength(text), executable: false };
  const [removed, added] = [marked('-', before), marked('+', value)];
  return {
    path: `\${var:${name}}`,
    before: sideOf(before),
    after: sideOf(value),
    patch: visibleText([...removed, ...added].join('')),
    lines: { added: added.length, removed: removed.length },
    omitted: null,
    task: null,
  };
}

async function storeRequest(tx: Tx, edit: VariableEdit, actor: Actor, digest: string): Promise<number> {
  const content = serialize({ kind: 'variable', request: { edit } } satisfies Asked);
  const id = await insertRequest(tx, {
    projectId: edit.projectId,
    kind: edit.value === null ? 'remove_variable' : 'set_variable',
    author: actor.name,
    onBehalfOf: actor.onBehalfOf ?? null,
    digest,
    summary: { names: [], tasks: 0, files: 0, filesNotShown: 0, variable: edit.name },
    sources: [],
    bundles: [],
    bytes: content.length,
  });
  await storeRequestBatch(tx, id, { job: 'keep_request', number: 0, content });
  const diff = encodeWithMessages(diffOf(edit));
  await storeRequestBatch(tx, id, { job: 'keep_diffs', diffs: [{ number: 1, task: null, diff }] });
  await openRequest(tx, id);
  return id;
}

/** It takes the place of the author's earlier request for that variable, also if it changes nothing and so makes none. */
export async function askForEdit(
  tx: Tx,
  edit: VariableEdit,
  actor: Actor,
): Promise<WaitingRequest | undefined> {
  const { projectId, name, before, value } = edit;
  const digest = hash('sha256', JSON.stringify(['variable', name, before, value]));
  const waiting = await tx.query<{ id: number; digest: string; isOwn: boolean }>(
    `SELECT id, digest, (author = $2 AND on_behalf_of IS NOT DISTINCT FROM $3 AND summary->>'variable' = $4) IS TRUE AS "isOwn"
     FROM publish_request WHERE project_id = $1 AND state = 'waiting'`,
    [projectId, actor.name, actor.onBehalfOf, name],
  );
  const own = waiting.filter(({ isOwn }) => isOwn);
  const { name: project } = await projectWithId(tx, projectId);
  const same = own.find((request) => request.digest === digest);
  if (same) return { id: same.id, project, isRepeat: true };

  const staying = waiting.length - own.length;
  if (before !== value && staying >= MAX_WAITING_REQUESTS)
    throw new Refusal('conflict', msg('too_many_requests', { count: staying }));
  const id = before === value ? undefined : await storeRequest(tx, edit, actor, digest);
  await closeRequests(tx, idsOf(own), { state: 'superseded', supersededBy: id });
  return id === undefined ? undefined : { id, project, isRepeat: false };
}
