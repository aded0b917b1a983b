import { setTimeout as delay } from 'node:timers/promises';
import type {
  BackfillDetail,
  BackfillOperation,
  BackfillPreview,
  BackfillView,
} from '@daywheel/core/api/backfills';
import type { ApiClient } from '@daywheel/core/api/client';
import type { Command } from 'commander';
import { sameEnvironment } from '../client/acting-in';
import {
  changingCommand,
  clientCommand,
  type ClientFlags,
  namedValues,
  positiveNumber,
  taskParams,
} from '../client/command';
import { previewAndConfirm } from '../client/confirm';
import { connect } from '../client/connect';
import { print, printFields, printJson, printList } from '../client/print';
import { acrossRestarts } from '../client/restarts';
import { help, type Help } from '../help';
import { t } from '../language';

interface BackfillFlags extends ClientFlags {
  from: string;
  to: string;
  downstream?: boolean;
  with?: string[];
  newestFirst?: boolean;
  daysAtOnce?: number;
  maxInstances?: number;
  onlyMissing?: boolean;
  runFuture?: boolean;
  ignoreUpstreams?: boolean;
  name?: string;
  param?: Record<string, string>;
  wait?: boolean;
  dryRun?: boolean;
}

interface ControlFlags extends ClientFlags {
  comment?: string;
  kill?: boolean;
  latest?: boolean;
  dryRun?: boolean;
}

/** A backfill of more instances than this is confirmed first, in case a year was mistyped. */
const LARGE = 1000;
const BAR_WIDTH = 30;

const OPERATIONS: Record<BackfillOperation, Help> = {
  pause: help('start no more of its instances', '不再启动它的实例'),
  resume: help('go on with a paused backfill', '继续已暂停的补数'),
  cancel: help('drop what has not started', '丢弃尚未开始的实例'),
  'rerun-failed': help('rerun its failed instances', '重跑其中失败的实例'),
};

export function registerBackfill(program: Command): void {
  changingCommand(
    program,
    'backfill <task>',
    help('run a task for a range of past slots', '为过去一段时间的周期补数'),
  )
    .requiredOption('--from <date>', help('the first date or time', '起始日期或时间'))
    .requiredOption('--to <date>', help('the last date or time', '结束日期或时间'))
    .option('--downstream', help('with all that depends on it', '包含其全部下游'))
    .option('--with <task...>', help('with these downstream tasks', '包含这些下游任务'))
    .option('--newest-first', help('begin with the last day', '从最后一天开始'))
    .option(
      '--days-at-once <n>',
      help('how many days run at once (default: 1)', '同时运行多少天（默认：1）'),
      positiveNumber,
    )
    .option('--max-instances <n>', help('a cap on instances at once', '同时运行的实例数上限'), positiveNumber)
    .option('--only-missing', help('leave out the slots that have a success', '跳过已有成功实例的周期'))
    .option(
      '--run-future',
      help('do not wait for plan times that are still to come', '不等待尚未到达的计划时间'),
    )
    .option(
      '--ignore-upstreams',
      help(
        'do not wait for upstream instances that failed or have yet to end',
        '不等待已失败或尚未结束的上游实例',
      ),
    )
    .option(
      '--param <name=value>',
      help('give a parameter a value; may be repeated', '为参数赋值；可重复指定'),
      namedValues,
    )
    .option('--name <name>', help('what to call it', '补数的名称'))
    .option(
      '--wait',
      help(
        'show progress until it ends, and fail unless it succeeds',
        '显示进度直到结束；未成功则以失败退出',
      ),
    )
    .option('--dry-run', help('only show what it would run', '只显示会运行哪些实例'))
    .action(start);

  const group = program
    .command('backfills')
    .description(help('list backfills, and pause, resume or cancel one', '列出补数，或暂停、恢复、取消补数'));
  clientCommand(group, 'list', help('list the latest backfills', '列出最近的补数'), {
    isDefault: true,
  }).action(list);
  clientCommand(group, 'show', help("show a backfill's progress", '显示补数的进度'))
    .argument('<id>', help('the backfill', '补数的编号'), positiveNumber)
    .option(
      '--wait',
      help(
        'show progress until it ends, and fail unless it succeeds',
        '显示进度直到结束；未成功则以失败退出',
      ),
    )
    .action((id: number, flags: ClientFlags & { wait?: boolean }) => show(flags.project, id, flags));
  for (const [operation, description] of Object.entries(OPERATIONS) as [BackfillOperation, Help][]) {
    const command = changingCommand(group, operation, description)
      .argument('<id>', help('the backfill', '补数的编号'), positiveNumber)
      .option('--comment <text>', help('a note for the history', '写入历史记录的备注'))
      .option('--dry-run', help('only show how many instances it would touch', '只显示会影响多少个实例'))
      .action((id: number, flags: ControlFlags) => control(operation, id, flags));
    if (operation === 'cancel')
      command.option('--kill', help('kill what is running too', '同时终止正在运行的实例'));
    if (operation === 'rerun-failed')
      command.option(
        '--latest',
        help(
          'use the latest code and settings, also for what is still to start',
          '使用最新的代码和配置，尚未开始的实例也是如此',
        ),
      );
  }
}

async function start(reference: string, flags: BackfillFlags): Promise<void> {
  const api = connect(flags);
  const { project, task } = taskParams(reference, flags);
  const { from, to, daysAtOnce, maxInstances, onlyMissing, runFuture, ignoreUpstreams, name } = flags;
  const request = {
    task,
    ranges: [{ from, to }],
    downstream: flags.with ?? (flags.downstream ? ('all' as const) : ('none' as const)),
    order: flags.newestFirst ? ('newest' as const) : ('oldest' as const),
    daysAtOnce,
    maxInstances,
    onlyMissing,
    runFuture,
    ignoreUpstreams,
    name,
    params: flags.param,
  };
  const { answer, asked } = await previewAndConfirm<BackfillPreview>(
    {
      send: (stage) =>
        api.call('POST /projects/:project/backfills', {
          params: { project },
          body: { ...request, ...stage },
        }),
      needsConfirming: ({ unmetUpstreams, total }) => unmetUpstreams.length > 0 || total > LARGE,
      show: (preview) => flags.json || printPreview(preview, false),
      question: t('ask_start_backfill'),
    },
    flags,
  );
  if (flags.dryRun) return flags.json ? printJson([answer]) : printPreview(answer, true);
  const { id, total } = answer;
  if (!flags.json && !asked) printUpstreams(answer);
  if (!flags.json) print(t('backfill_started', { id: id!, count: total }));
  if (flags.wait || flags.json) await show(project, id!, flags);
}

async function control(operation: BackfillOperation, backfillId: number, flags: ControlFlags): Promise<void> {
  const { project, comment, kill, latest, dryRun } = flags;
  const body = { comment, kill, latest, dryRun };
  const outcome = await connect(flags).call(`POST /projects/:project/backfills/:backfillId/${operation}`, {
    params: { project, backfillId },
    body,
  });
  if (dryRun && !flags.json) print(t('would_touch', { count: outcome.touched }));
  else printBackfill(outcome, flags);
}

function printPreview(preview: BackfillPreview, byDay: boolean): void {
  const { total, tasks, days, future, alreadySucceeded } = preview;
  if (alreadySucceeded > 0) print(t('left_out_succeeded', { count: alreadySucceeded }));
  if (total === 0) return print(t('range_empty'));
  printList(tasks, {
    task: ({ task }) => task,
    project: ({ project }) => project,
    instances: ({ count }) => count,
  });
  if (byDay) printList(days, { date: ({ date }) => date, instances: ({ count }) => count });
  print(t('backfill_size', { instances: total, days: days.length, future }));
  printUpstreams(preview);
}

function printUpstreams({ awaitedUpstreams, unmetUpstreams }: BackfillPreview): void {
  const slots = ({ project, task, count, first }: BackfillPreview['unmetUpstreams'][number]): string =>
    t('slots_without_success', { count, project, task, first: first[0]! });
  for (const upstream of awaitedUpstreams) print(t('upstream_awaited', { slots: slots(upstream) }));
  for (const upstream of unmetUpstreams) print(t('upstream_not_awaited', { slots: slots(upstream) }));
}

function progressOf({ counts, total }: BackfillView): string {
  const done = (counts.succeeded ?? 0) + (counts.failed ?? 0) + (counts.skipped ?? 0);
  const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '.');
  const notes = [
    counts.failed && t('count_failed', { count: counts.failed }),
    counts.skipped && t('count_skipped', { count: counts.skipped }),
  ];
  return [`[${bar}] ${done}/${total}`, ...notes].filter(Boolean).join(', ');
}

function printBackfill(backfill: BackfillDetail, { json }: ClientFlags): void {
  if (json) return printJson([backfill]);
  const { id, name, owner, project, state, counts, rerunnable, outdated } = backfill;
  printFields({ Backfill: `${id} ${name}`, Owner: owner, State: state, Progress: progressOf(backfill) });
  const barred = (counts.failed ?? 0) - rerunnable;
  if (barred > 0) print(t('failures_barred', { count: barred }));
  if (rerunnable === 0) return;
  if (outdated > 0) print(t('failures_outdated', { count: outdated }));
  const command = `daywheel backfills rerun-failed ${id} --project ${project}${outdated > 0 ? ' --latest' : ''}${sameEnvironment()}`;
  print(t('rerun_failures_hint', { command }));
}

async function show(
  project: string,
  backfillId: number,
  flags: ClientFlags & { wait?: boolean },
): Promise<void> {
  const read = (api: ApiClient): Promise<BackfillDetail> =>
    api.call('GET /projects/:project/backfills/:backfillId', { params: { project, backfillId } });
  const now = await read(connect(flags));
  if (!flags.wait) return printBackfill(now, flags);
  const ended = await acrossRestarts(flags, (api) => showProgress(() => read(api)));
  if (ended.state !== 'succeeded') process.exitCode = 1;
  printBackfill(ended, flags);
}

/** Returns once the backfill has ended, or is blocked. */
async function showProgress(read: () => Promise<BackfillDetail>): Promise<BackfillDetail> {
  let shown = '';
  for (let pause = 50; ; pause = Math.min(pause * 2, 1000)) {
    const backfill = await read();
    if (backfill.state !== 'running' && backfill.state !== 'paused') {
      if (process.stderr.isTTY && shown) process.stderr.write('\r\x1b[K');
      return backfill;
    }
    const line = `${progressOf(backfill)} (${backfill.state})`;
    if (line !== shown) process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${line}` : `${line}\n`);
    shown = line;
    await delay(pause);
  }
}

async function list(flags: ClientFlags): Promise<void> {
  const { items } = await connect(flags).call('GET /projects/:project/backfills', {
    params: { project: flags.project },
  });
  printList(
    items,
    {
      id: ({ id }) => id,
      name: ({ name }) => name,
      owner: ({ owner }) => owner,
      state: ({ state }) => state,
      progress: progressOf,
    },
    flags,
  );
}
