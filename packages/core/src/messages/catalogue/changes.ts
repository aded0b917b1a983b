import { type Area, withParams } from '../entry';

export const changes = {
  change_cancelled: {
    en: 'The request was cancelled, and nothing was changed.',
    zh: '请求已取消，未做任何更改。',
  },
  change_stuck: withParams(
    (p: { id: number; cause: string }) =>
      `Change ${p.id} has been decided, but a part of it keeps failing: ${p.cause}. It is tried again until it succeeds, and its tasks start nothing meanwhile.`,
    (p) =>
      `变更 ${p.id} 已确定，但其中一部分反复失败：${p.cause}。系统会持续重试直至成功，其间相关任务不会启动。`,
  ),
  behind_stuck_change: withParams(
    (p: { id: number }) =>
      `Nothing was changed, because change ${p.id} concerns the same tasks and keeps failing. "daywheel changes" shows why.`,
    (p) => `未做任何更改，因为变更 ${p.id} 涉及相同的任务且反复失败。可用“daywheel changes”查看原因。`,
  ),
} satisfies Area;
