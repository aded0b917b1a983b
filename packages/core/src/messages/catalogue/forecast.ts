import { type Area, withParams } from '../entry';

export const forecast = {
  forecast_failed: { en: 'failed', zh: '已失败' },
  forecast_skipped: { en: 'was skipped', zh: '已跳过' },
  forecast_paused: { en: 'is paused', zh: '已暂停' },
  forecast_missing: { en: 'was not scheduled then', zh: '当时未在调度' },
  forecast_no_worker: { en: 'has no worker', zh: '没有执行节点' },
  forecast_will_skip: { en: 'is expected to be skipped', zh: '预计将被跳过' },
  forecast_will_time_out: { en: 'is expected to wait too long', zh: '预计将等待超时' },
  forecast_no_history: { en: 'has no history', zh: '没有历史记录' },
  forecast_not_generated: { en: 'waits to be generated', zh: '等待实例生成' },
  forecast_not_covered: { en: 'is not in the forecast', zh: '未计入预测' },
  forecast_hidden: { en: 'is in a project that you may not see', zh: '位于你无权查看的项目' },
  forecast_blame: withParams(
    (p: { delay: string | null; hasEnded: boolean }) =>
      `${p.hasEnded ? 'took' : 'is expected to take'} ${p.delay ? `${p.delay} longer than usual` : 'longest'}`,
    (p) => `${p.hasEnded ? '' : '预计'}${p.delay ? `比平时慢 ${p.delay}` : '耗时最多'}`,
  ),
} satisfies Area;
