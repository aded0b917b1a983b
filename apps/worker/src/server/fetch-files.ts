import type { ProjectFile, ProjectFiles } from '@daywheel/core/definition/project-files';
import { MOST_PATHS_PER_CALL } from '@daywheel/protocol/requests';
import type { ServerLink } from './link';

type Server = Pick<ServerLink, 'call'>;

/** The files of one push. */
export interface Bundle {
  files: ProjectFiles;
  /** By the hash of their content, with a mark for the run bit. */
  byContent: Map<string, ProjectFile>;
  bytes: number;
}

/** Asks piece by piece, and only for the contents that `earlier` lacks. An unchanged file stays the same object. */
export async function fetchFiles(server: Server, bundleHash: string, earlier?: Bundle): Promise<Bundle> {
  const bundle: Bundle = { files: new Map(), byContent: new Map(), bytes: 0 };
  const missing: string[] = [];
  for (let piece = 0, isDone = false; !isDone; piece++) {
    const { entries, isLast } = await server.call('manifest', { bundleHash, piece });
    for (const [path, hash, executable] of entries) {
      const key = executable ? `${hash}x` : hash;
      const known = bundle.byContent.get(key) ?? earlier?.byContent.get(key);
      const file = known ?? { content: Buffer.alloc(0), executable };
      if (!known) missing.push(path);
      bundle.byContent.set(key, file);
      bundle.files.set(path, file);
    }
    isDone = isLast;
  }
  await fillIn(server, bundleHash, missing, bundle.files);
  for (const { content } of bundle.byContent.values()) bundle.bytes += content.length;
  return bundle;
}

async function fillIn(
  server: Server,
  bundleHash: string,
  missing: string[],
  files: ProjectFiles,
): Promise<void> {
  for (let done = 0, offset = 0; done < missing.length;) {
    const paths = missing.slice(done, done + MOST_PATHS_PER_CALL);
    const parts = await server.call('contents', { bundleHash, paths, offset });
    if (parts[0]?.path !== paths[0]) throw new Error(`The content of ${paths[0]} is not stored.`);
    for (const { path, size, bytes } of parts) {
      if (path !== missing[done]) break;
      const file = files.get(path)!;
      if (offset === 0) file.content = Buffer.allocUnsafe(size);
      file.content.set(bytes, offset);
      offset += bytes.length;
      if (offset === size) [done, offset] = [done + 1, 0];
    }
  }
}
