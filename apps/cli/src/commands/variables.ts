import type { UsedVariable, VariableRemoval } from '@daywheel/core/api/variables';
import { type Message, msg } from '@daywheel/core/messages/message';
import type { Command } from 'commander';
import {
  changingCommand,
  clientCommand,
  type ClientFlags,
  commandGroup,
  positiveNumber,
} from '../client/command';
import { previewAndConfirm } from '../client/confirm';
import { connect } from '../client/connect';
import { readPages } from '../client/pages';
import { print, printJson, printList } from '../client/print';
import { reportWaiting } from '../client/waiting-request';
import { help } from '../help';
import { t } from '../language';

export function registerVariables(program: Command): void {
  const group = commandGroup(program, 'variable', help("manage a project's variables", '管理项目的变量'));
  clientCommand(group, 'list', help('list them, with their values', '列出变量及其值')).action(listVariables);
  changingCommand(
    group,
    'set <name> <value>',
    help('set a variable, which tasks read as ${var:NAME}', '设置变量，任务以 ${var:NAME} 读取'),
  ).action(setVariable);
  changingCommand(group, 'remove <name>', help('remove a variable', '移除变量'))
    .option('--dry-run', help('only say which tasks use it', '只显示哪些任务在使用它'))
    .action(removeVariable);
  clientCommand(
    group,
    'history [name]',
    help(
      'show who changed a variable, or any, and from what to what',
      '显示某个或全部变量的修改人及修改前后的值',
    ),
  )
    .option('--limit <count>', help('how many changes to list', '列出多少条修改'), positiveNumber, 50)
    .action(showHistory);
}

/** An empty value would look like a missing cell. */
const variableCell = (value: string | null): string =>
  value === null ? t('variable_absent') : value || "''";

/** For `instance show`. */
export function printUsedVariables(variables: UsedVariable[]): void {
  if (variables.length === 0) return;
  print('');
  printList(variables, {
    variable: ({ name }) => name,
    value: ({ value }) => variableCell(value),
    attempt: ({ attempt }) => attempt ?? 'when',
    'value now': ({ value, current }) => (current === value ? '' : variableCell(current)),
  });
}

async function listVariables(flags: ClientFlags): Promise<void> {
  printList(
    await connect(flags).call('GET /projects/:project/variables', { params: { project: flags.project } }),
    {
      variable: ({ name }) => name,
      value: ({ value }) => variableCell(value),
      set: ({ updatedAt }) => updatedAt,
      by: ({ updatedBy }) => updatedBy,
    },
    flags,
  );
}

async function setVariable(name: string, value: string, flags: ClientFlags): Promise<void> {
  const { before, request } = await connect(flags).call('PUT /projects/:project/variables/:variable', {
    params: { project: flags.project, variable: name },
    body: { value },
  });
  if (flags.json) printJson([{ name, value, before, request }]);
  if (request) await reportWaiting(request, flags);
  if (flags.json || request) return;
  if (before === null) print(t('variable_set', { name }));
  else print(before === value ? t('variable_unchanged', { name }) : t('variable_changed', { name, before }));
  const { isPlainVariable } = await import('@daywheel/core/parameters/variables');
  if (!isPlainVariable(value)) print(t('variable_is_not_plain'));
}

const usersOf = ({ usedBy, usedByCount }: VariableRemoval): Message =>
  msg('list_and_more', { items: usedBy, more: usedByCount - usedBy.length });

async function removeVariable(name: string, flags: ClientFlags & { dryRun?: boolean }): Promise<void> {
  const api = connect(flags);
  const params = { project: flags.project, variable: name };
  const describe = (removal: VariableRemoval): string =>
    removal.usedByCount > 0 ? t('variable_needed_by', { tasks: usersOf(removal) }) : t('variable_unused');
  const { answer, asked } = await previewAndConfirm(
    {
      send: (body) => api.call('DELETE /projects/:project/variables/:variable', { params, body }),
      needsConfirming: () => true,
      show: (preview) => console.error(describe(preview)),
      question: t('ask_remove_variable', { name }),
    },
    flags,
  );
  if (flags.json) printJson([{ name, ...answer }]);
  if (answer.request) await reportWaiting(answer.request, flags);
  if (flags.json || answer.request) return;
  if (!flags.dryRun) print(t('removed', { name }));
  if (!asked) print(describe(answer));
}

async function showHistory(name: string | undefined, flags: ClientFlags & { limit: number }): Promise<void> {
  const api = connect(flags);
  const { items: changes } = await readPages(flags.limit, (page) =>
    api.call('GET /projects/:project/variable-history', {
      params: { project: flags.project },
      query: { name, ...page },
    }),
  );
  printList(
    changes,
    {
      time: ({ at }) => at,
      by: ({ by: author, approvedBy: approver }) =>
        approver ? t('version_approved_by', { author, approver }) : author,
      variable: (change) => change.name,
      'value before': ({ before }) => variableCell(before),
      'value after': ({ after }) => variableCell(after),
    },
    flags,
  );
}
