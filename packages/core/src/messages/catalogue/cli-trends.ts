import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

interface Period {
  from: string;
}

interface Publish {
  date: string;
  version: number;
  previous: number;
  at: string;
  by: string;
}

export const cliTrends = {
  trend_period_expected: withParams(
    (p: { most: number }) => `Expected whole days from 1d to ${p.most}d, such as 30d or 2w.`,
    (p) => `应为 1d 到 ${p.most}d 之间的整天数，例如 30d 或 2w。`,
  ),
  trend_title_duration: withParams(
    (p: Period) => `Slower than before ${p.from}`,
    (p) => `比 ${p.from} 之前更慢的任务`,
  ),
  trend_title_failures: withParams(
    (p: Period) => `Failures and reruns since ${p.from}`,
    (p) => `${p.from} 以来的失败和重跑`,
  ),
  trend_title_queued: withParams(
    (p: Period) => `Time queued for each run, now and before ${p.from}`,
    (p) => `每次运行的排队时间：现在与 ${p.from} 之前`,
  ),
  trend_title_deadlines: withParams(
    (p: Period) => `Margin to each deadline, now and before ${p.from}`,
    (p) => `距承诺时间的余量：现在与 ${p.from} 之前`,
  ),
  trend_title_pools: withParams(
    (p: Period) => `This project's average load on each pool since ${p.from}`,
    (p) => `${p.from} 以来本项目在各资源组的平均负载`,
  ),
  trend_no_history: {
    en: 'Not enough history yet. A task is compared once it has succeeded on 8 days, 3 of them in the period.',
    zh: '历史记录还不够。任务有 8 天运行成功，且其中 3 天在所选时间范围内，才会参与比较。',
  },
  trend_none_duration: { en: 'No task has become slower.', zh: '没有变慢的任务。' },
  trend_none_failures: { en: 'No run has failed or been rerun.', zh: '没有失败或重跑。' },
  trend_none_queued: {
    en: 'No task is usually queued for a second or more.',
    zh: '没有通常排队一秒以上的任务。',
  },
  trend_none_deadlines: { en: 'No deadline has been met or missed.', zh: '还没有达成或错过的承诺时间。' },
  trend_none_pools: { en: 'Nothing has run.', zh: '还没有运行记录。' },
  trend_more: withParams(
    (p: { count: number }) => `${p.count} more. Raise --limit to see them.`,
    (p) => `还有 ${p.count} 个。调大 --limit 可查看。`,
  ),
  trend_coverage: withParams(
    (p: { compared: number; tooFewRuns: number }) =>
      `${counted(p.compared, 'task')} compared; ${p.tooFewRuns} with too few runs.`,
    (p) => `比较了 ${p.compared} 个任务；${p.tooFewRuns} 个任务的运行次数太少。`,
  ),
  trend_partial: {
    en: 'History is still being read, so this is not complete yet.',
    zh: '仍在读取历史记录，结果尚不完整。',
  },
  trend_gradual: { en: 'gradual; no publish explains it', zh: '逐渐变化；无法归因于某次发布' },
  trend_margin_runs_out: withParams(
    (p: { days: number }) => `gradual; no publish explains it; used up in about ${counted(p.days, 'day')}`,
    (p) => `逐渐变化；无法归因于某次发布；约 ${p.days} 天后耗尽`,
  ),
  trend_step_unexplained: withParams(
    (p: { date: string }) => `from ${p.date}; no publish explains it`,
    (p) => `自 ${p.date} 起；无法归因于某次发布`,
  ),
  trend_step_at_publish: withParams(
    (p: Publish) => `from ${p.date}: v${p.previous} → v${p.version}, published ${p.at} by ${p.by}`,
    (p) => `自 ${p.date} 起：v${p.previous} → v${p.version}，${p.by} 发布于 ${p.at}`,
  ),
} satisfies Area;
