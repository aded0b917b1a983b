import { closedToSuccessor } from '@daywheel/core/api/departure';
import type { Departure } from '@daywheel/core/api/people';
import { qualifiedName } from '@daywheel/core/environment';
import type { Command } from 'commander';
import { changingCommand, type ClientFlags } from '../client/command';
import { previewAndConfirm } from '../client/confirm';
import { connect } from '../client/connect';
import { print, printJson, printList } from '../client/print';
import { help } from '../help';
import { t } from '../language';

interface DisableFlags extends ClientFlags {
  handOverTo?: string;
  revokeIssued?: boolean;
  dryRun?: boolean;
}

export function registerDisable(users: Command): void {
  changingCommand(
    users,
    'disable <name>',
    help(
      'list what a user holds, then keep them out and stop their tokens',
      '列出用户持有的内容，然后禁止其登录并停用其令牌',
    ),
  )
    .option(
      '--hand-over-to <user>',
      help(
        'who takes their tasks over, in all projects and environments',
        '由谁接手其在所有项目和环境中的任务',
      ),
    )
    .option(
      '--revoke-issued',
      help('revoke the tokens that they made for others', '吊销其为其他账号创建的令牌'),
    )
    .option('--dry-run', help('only show what would happen', '只预览，不执行'))
    .action(disable);
}

async function disable(user: string, flags: DisableFlags): Promise<void> {
  const { handOverTo: successor, revokeIssued, json } = flags;
  const api = connect(flags);
  const { answer, asked } = await previewAndConfirm<Departure>(
    {
      send: (stage) =>
        api.call('POST /users/:user/disable', {
          params: { user },
          body: { successor, revokeIssued, ...stage },
        }),
      // Disabling alone can be undone, so a script need not confirm it.
      needsConfirming: ({ owned, authored, tokens, issued }) =>
        [...owned, ...authored, ...tokens, ...issued].length > 0 &&
        Boolean(process.stdin.isTTY || successor || revokeIssued),
      show: (preview) => (json ? undefined : printDeparture(preview, flags)),
      question: t('ask_disable', { user }),
    },
    flags,
  );
  const { user: account, ...holdings } = answer;
  if (json) return printJson([{ ...account, ...holdings }]);
  if (!asked) printDeparture(answer, flags);
  print(answer.applied ? t('user_is_disabled', { user: account.name }) : t('nothing_was_changed'));
}

function printDeparture(departure: Departure, { handOverTo: successor, revokeIssued }: DisableFlags): void {
  const { owned, authored, tokens, issued } = departure;
  const user = departure.user.name;
  const section = <Item>(title: string, ...[items, columns]: Parameters<typeof printList<Item>>): void => {
    if (items.length === 0) return;
    print(title);
    printList(items, columns);
    print('');
  };
  const nameOf = (name: string, environment: string): string => qualifiedName({ name, environment });
  section(
    successor ? t('leaver_hands_over', { user, successor }) : t('leaver_owns', { user }),
    owned.flatMap(({ project, environment, tasks }) => tasks.map((task) => ({ project, environment, task }))),
    { project: (row) => nameOf(row.project, row.environment), task: (row) => row.task },
  );
  section(t('leaver_authored', { user }), authored, {
    project: (row) => nameOf(row.project, row.environment),
    task: (row) => row.task,
    upstream: (row) => nameOf(row.reads, row.environment),
  });
  section(t('leaver_tokens'), tokens, {
    id: ({ id }) => id,
    name: ({ name }) => name,
    'last used': ({ lastUsedAt }) => lastUsedAt,
  });
  section(t(revokeIssued ? 'leaver_issued_revoked' : 'leaver_issued'), issued, {
    id: ({ id }) => id,
    name: ({ name }) => name,
    user: (token) => token.user,
    'last used': ({ lastUsedAt }) => lastUsedAt,
  });
  const projects = closedToSuccessor(departure);
  if (successor && projects.length > 0) print(t('successor_lacks_roles', { successor, projects }));
}
