import type { VersionComparison } from '@daywheel/core/api/file-diffs';
import { writeTaskFile } from '@daywheel/core/definition/task-file';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Version } from '../../database/entities/version';
import type { ChangeKind, ChangeRequest } from '../../runtime/changes/kind';
import { type Manifest, Manifests, NO_FILES } from './bundles';
import { changesBetween, inOrder } from './file-changes';
import { diffFiles } from './file-diffs';
import { readableIn } from './task-bundles';

interface ComparisonRequest extends ChangeRequest {
  task: { id: number; name: string };
  /** With 0, all is new. */
  from: number;
  to: number;
  path?: string;
  dryRun: true;
}

type Compared = Pick<Version, 'definition' | 'source' | 'bundleHash' | 'revision'> & { number: number };

/** It is a preview that changes nothing, so that large files are compared on a thread. */
export const versionComparison: ChangeKind<ComparisonRequest, VersionComparison, null, never> = {
  name: 'version_comparison',
  async plan(snapshot, { task, from, to, path }) {
    const versions = await snapshot.query<Compared>(
      `SELECT /* not null */ number, definition, source, bundle_hash AS "bundleHash", revision
       FROM version WHERE task_id = $1 AND number IN ($2::bigint, $3::bigint)`,
      [task.id, from, to],
    );
    const find = (version: number): Compared => {
      const found = versions.find(({ number }) => number === version);
      if (!found) throw new Refusal('not_found', msg('no_such_version', { task: task.name, version }));
      return found;
    };
    const [after, before] = [find(to), from === 0 ? null : find(from)];
    const manifests = Manifests.of(snapshot);
    await manifests.load(versions.map(({ bundleHash }) => bundleHash));
    const filesOf = (version: Compared | null): Manifest =>
      version ? readableIn(manifests.get(version.bundleHash), version) : NO_FILES;
    const describe = ({ number, definition, revision }: Compared): VersionComparison['after'] => ({
      number,
      yaml: writeTaskFile([{ name: task.name, definition }]),
      revision,
    });
    const changes = inOrder(changesBetween(filesOf(before), filesOf(after)));
    const files = await diffFiles(snapshot, changes, { only: path });
    const answer = { before: before && describe(before), after: describe(after), files };
    return { answer, taskIds: [], decision: null, batches: [] };
  },
  carryOut: () => Promise.resolve(),
};
