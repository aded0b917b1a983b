import { defineMessages } from './messages';

export const useConditionTerms = defineMessages({
  en: {
    /** Short enough for an edge of a graph. */
    edges: { success: '', not_failed: 'not failed', failure: 'failure', done: 'done' },
    on: 'Run when it has',
    ons: {
      success: 'Succeeded',
      not_failed: 'Succeeded, or been skipped by a condition',
      failure: 'Failed, or been blocked by a failure',
      done: 'Ended in any way, or been blocked by a failure',
    },
    when: 'Run only if',
    example: (text: string) => `e.g. ${text}`,
    whenHint:
      'A JavaScript expression over up, previous and the parameters. If it is false, the instance is skipped.',
    followsUpstream: 'Follows its upstream',
    followHint:
      'It takes the schedule and time zone of the upstream that fires least often, and follows their changes. Add upstreams under Dependencies.',
    rejudged: (count: number) =>
      `${count} below will be judged again by ${count === 1 ? 'its' : 'their'} conditions, and may run`,
  },
  zh: {
    edges: { success: '', not_failed: '未失败', failure: '失败时', done: '结束后' },
    on: '运行条件：上游',
    ons: {
      success: '已成功',
      not_failed: '已成功，或因条件不满足而跳过',
      failure: '已失败，或被失败阻塞',
      done: '以任何方式结束，或被失败阻塞',
    },
    when: '仅当满足条件时运行',
    example: (text) => `例如 ${text}`,
    whenHint: '关于 up、previous 和参数的 JavaScript 表达式。结果为 false 时跳过该实例。',
    followsUpstream: '跟随上游',
    followHint: '采用触发最少的那个上游的调度和时区，并随之变化。请在“依赖”中添加上游。',
    rejudged: (count) => `下游有 ${count} 个实例将按其条件重新判断，并可能运行`,
  },
});
