import { about, msg } from '@daywheel/core/messages/message';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { changingCommand, type ClientFlags, commandGroup } from '../client/command';
import { connect } from '../client/connect';
import { printList } from '../client/print';
import { help } from '../help';
import { say, t } from '../language';

export type Limit = number | 'none';

interface PoolFlags extends ClientFlags {
  limit?: Limit;
  reserve?: string[];
  unreserve?: boolean;
}

export function registerPools(program: Command): void {
  const limitHelp = help('attempts at once: a number, or none', '同时执行的数量：一个数字，或 none');
  changingCommand(
    program,
    'pool [name]',
    help('list the pools, or limit or reserve one', '列出资源组，或设置某个资源组的上限或预留'),
  )
    .alias('pools')
    .option('--limit <slots>', limitHelp, parseLimit)
    .option(
      '--reserve <projects>',
      help(
        'let only these projects run in it, with commas between them; outside prod, write sales@dev',
        '只允许这些项目在其中运行，以逗号分隔；prod 之外的写作 sales@dev',
      ),
      parseProjects,
    )
    .addOption(
      new Option('--unreserve', help('open it to all projects', '向所有项目开放')).conflicts('reserve'),
    )
    .action(pools);

  changingCommand(
    commandGroup(program, 'project', help('manage projects and their members', '管理项目及其成员')),
    'limit',
    help(
      "list the projects' limits on attempts at once, or set one's",
      '列出各项目的并发上限，或设置某个项目的上限',
    ),
  )
    .argument('[attempts]', limitHelp, parseLimit)
    .action(projectLimits);
}

export function parseLimit(text: string): Limit {
  if (text === 'none') return text;
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError(t('expected_limit'));
}

function parseProjects(text: string, earlier: string[] = []): string[] {
  const names = text.split(/[\s,，]+/).filter(Boolean);
  if (names.length === 0) throw new InvalidArgumentError(t('expected_project_names'));
  return [...earlier, ...names];
}

async function pools(pool: string | undefined, flags: PoolFlags, command: Command): Promise<void> {
  const api = connect(flags);
  const body = {
    limit: flags.limit === 'none' ? null : flags.limit,
    reservedFor: flags.unreserve ? null : flags.reserve,
  };
  if (body.limit !== undefined || body.reservedFor !== undefined) {
    if (pool === undefined) command.error(t('pool_not_named'));
    await api.call('PUT /pools/:pool', { params: { pool }, body });
  }
  printList(
    (await api.call('GET /pools')).filter(({ name }) => name === (pool ?? name)),
    {
      pool: ({ name }) => name,
      limit: ({ limit }) => limit,
      workers: ({ workers }) => workers,
      slots: ({ capacity }) => capacity,
      running: ({ running }) => running,
      queued: ({ queued }) => queued,
      'reserved for': ({ reservedFor }) => reservedFor?.join(', '),
    },
    flags,
  );
}

async function projectLimits(given: Limit | undefined, flags: ClientFlags): Promise<void> {
  const api = connect(flags);
  if (given !== undefined) {
    const body = { limit: given === 'none' ? null : given };
    await api.call('PUT /projects/:project/limit', { params: { project: flags.project }, body });
  }
  const loads = (await api.call('GET /project-limits')).filter(
    ({ project }) => given === undefined || project === flags.project,
  );
  printList(
    loads,
    {
      project: ({ project }) => project,
      limit: ({ limit }) => limit,
      running: ({ running }) => running,
      queued: ({ queued }) => queued,
    },
    flags,
  );
  const partly = loads.filter(({ limit, unlimitedIn }) => limit !== null && unlimitedIn.length > 0);
  for (const { project, unlimitedIn } of partly)
    console.error(say(about(project, msg('no_limit_in', { environments: unlimitedIn }))));
  if (partly.length > 0) console.error(t('limit_is_per_environment'));
}
