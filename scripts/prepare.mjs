// npm runs this before it packs, and when it installs from a git URL. pnpm runs it after every install.
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

/**
 * For `npm install --global git+...`, npm first installs into its temporary clone with `--global` still in force.
 * That leaves the target as a link to the clone, which npm then unpacks into and deletes.
 */
function undoLinkToClone() {
  const target = join(process.env.npm_config_global_prefix, 'lib/node_modules', process.env.npm_package_name);
  if (!lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(target) !== process.cwd()) return;
  unlinkSync(target);
  mkdirSync(target);
}

if (!process.env.npm_config_user_agent?.startsWith('pnpm')) {
  if (process.env._PACOTE_NO_PREPARE_) undoLinkToClone();
  await import('./install.mjs');
  await import('./build.mjs');
}
