/** Shared by the catalogue's sentences and the console's labels. */
export const CHINESE_STATE_NAMES = {
  waiting: '未开始',
  queued: '等待资源',
  running: '运行中',
  retrying: '等待重跑',
  paused: '暂停',
  succeeded: '成功',
  failed: '失败',
  skipped: '已跳过',
};
