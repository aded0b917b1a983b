import type { VersionComparison } from '@daywheel/core/api/file-diffs';
import { revisionText } from '@daywheel/core/api/review-text';
import type { Command } from 'commander';
import { clientCommand, type ClientFlags, positiveNumber, taskParams } from '../client/command';
import { connect } from '../client/connect';
import { print, printJson } from '../client/print';
import { DIFF_FLAG } from '../client/publish';
import { help } from '../help';
import { say, t } from '../language';

export function registerVersionDiff(task: Command): void {
  clientCommand(
    task,
    'diff <task>',
    help("compare two of a task's versions, with their files", '比较任务的两个版本及其文件'),
  )
    .argument(
      '[from]',
      help('a version (default: the one before `to`)', '版本号（默认：`to` 的上一个版本）'),
      positiveNumber,
    )
    .argument(
      '[to]',
      help('a version (default: the current one)', '版本号（默认：当前版本）'),
      positiveNumber,
    )
    .option(...DIFF_FLAG)
    .action(compare);
}

function heading(sign: string, { number, revision }: VersionComparison['after']): string {
  return `${sign} v${number}${revision ? `  ${say(revisionText(revision))}` : ''}`;
}

async function compare(
  reference: string,
  from: number | undefined,
  to: number | undefined,
  flags: ClientFlags & { diff?: string },
): Promise<void> {
  const { definitionDiff, printFileDiffs } = await import('../client/file-diffs');
  const api = connect(flags);
  const params = taskParams(reference, flags);
  const versionNumber = to ?? (await api.call('GET /projects/:project/tasks/:task', { params })).version ?? 1;
  const comparison = await api.call('GET /projects/:project/tasks/:task/versions/:versionNumber/diff', {
    params: { ...params, versionNumber },
    query: { from, path: flags.diff },
  });
  if (flags.json) return printJson([comparison]);
  const { before, after, files } = comparison;
  if (flags.diff === undefined) {
    const lines = definitionDiff(before?.yaml ?? '', after.yaml);
    print([...(before ? [heading('---', before)] : []), heading('+++', after), ...lines].join('\n'));
    if (lines.length + files.total === 0) print(t('versions_alike'));
  }
  printFileDiffs(files);
}
