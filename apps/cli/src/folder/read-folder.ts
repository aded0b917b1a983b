import { existsSync, readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { MAX_FILE_BYTES, MAX_PUSH_BYTES, MAX_PUSH_FILES } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import ignore from 'ignore';

const IGNORE_FILE = '.daywheelignore';

export const VERSION_CONTROL = ['.git', '.hg', '.svn'];

/** Every member of a project can read its files. */
const PASSWORD_FILES = ['.env', '.env.*', '!.env.example', '.envrc', '.netrc', '.pgpass', '.my.cnf'];
const passwordFiles = ignore({ allowRelativePaths: true }).add(PASSWORD_FILES);

/** What other tools leave in a folder. A `!pattern` in the ignore file brings one back. */
const LEFT_OUT = [
  ...VERSION_CONTROL,
  ...PASSWORD_FILES,
  'node_modules',
  '__pycache__',
  '.venv',
  'venv',
  '.mypy_cache',
  '.pytest_cache',
  '.idea',
  '.vscode',
  '.digdag',
  '.daywheel',
  '.DS_Store',
  '._*',
  '*.swp',
  '*~',
];

export interface Folder {
  files: Map<string, { content: Buffer; executable: boolean }>;
  notes: Problem[];
}

/** Reads a project's folder, or one file alone. The data directory holds keys, and is never part of it. */
export function readFolder(path: string, dataDir: string): Folder {
  try {
    return new FolderReader(realpathSync(path), existsSync(dataDir) ? realpathSync(dataDir) : dataDir).read();
  } catch (error) {
    const { code, path: culprit = path } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new Refusal(
      'invalid',
      code === 'ENOENT'
        ? msg('path_missing', { path })
        : msg('path_unreadable', { path: culprit, cause: code }),
    );
  }
}

class FolderReader {
  private readonly folder: Folder = { files: new Map(), notes: [] };
  private readonly ignored = ignore({ allowRelativePaths: true }).add(LEFT_OUT);
  private bytes = 0;

  constructor(
    private readonly root: string,
    private readonly dataDir: string,
  ) {}

  read(): Folder {
    const stats = statSync(this.root);
    if (stats.isDirectory()) {
      const rules = join(this.root, IGNORE_FILE);
      if (existsSync(rules)) this.ignored.add(readFileSync(rules, 'utf8'));
      this.addDirectory('', [this.root]);
    } else {
      this.addFile(basename(this.root), this.root, stats);
    }
    return this.folder;
  }

  /** `trail` holds the real paths that led here, so that a link back to one of them is not a loop. */
  private addDirectory(prefix: string, trail: string[]): void {
    const directory = trail.at(-1)!;
    for (const name of readdirSync(directory).sort()) {
      const file = prefix + name;
      const entry = join(directory, name);
      const stats = existsSync(entry) ? statSync(entry) : undefined;
      if (this.ignored.ignores(stats?.isDirectory() ? `${file}/` : file)) {
        if (passwordFiles.ignores(name)) this.folder.notes.push({ file, message: msg('left_out_passwords') });
        continue;
      }
      const real = stats && realpathSync(entry);
      if (!stats || !real || !isWithin(this.root, real))
        this.folder.notes.push({ file, message: msg('left_out_link') });
      else if (isWithin(this.dataDir, real) && !isWithin(this.dataDir, this.root)) continue;
      else if (stats.isFile()) this.addFile(file, real, stats);
      else if (stats.isDirectory() && !trail.includes(real)) this.addDirectory(`${file}/`, [...trail, real]);
    }
  }

  private addFile(file: string, real: string, { size, mode }: Stats): void {
    this.bytes += size;
    if (size > MAX_FILE_BYTES) refuseSize(`${file} is larger than ${megabytes(MAX_FILE_BYTES)}`);
    if (this.bytes > MAX_PUSH_BYTES) refuseSize(`The folder is larger than ${megabytes(MAX_PUSH_BYTES)}`);
    if (this.folder.files.size >= MAX_PUSH_FILES)
      refuseSize(`The folder has more than ${MAX_PUSH_FILES} files`);
    this.folder.files.set(file, { content: readFileSync(real), executable: (mode & 0o100) !== 0 });
  }
}

export function isWithin(folder: string, path: string): boolean {
  return (path + sep).startsWith(join(folder, sep));
}

function megabytes(bytes: number): string {
  return `${bytes / 2 ** 20} MB`;
}

function refuseSize(cause: string): never {
  throw new Refusal('too_large', `${cause}. List what tasks do not need in ${IGNORE_FILE}.`);
}
