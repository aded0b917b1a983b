import { type Area, withParams } from '../entry';

export const logStore = {
  log_store_not_set: withParams(
    (p: { store: string }) =>
      `This log is kept in ${p.store}, but the server has no log store. Start it with DAYWHEEL_LOG_STORE=${p.store}.`,
    (p) =>
      `此日志保存在 ${p.store}，但服务器没有配置日志存储。请以 DAYWHEEL_LOG_STORE=${p.store} 启动服务器。`,
  ),
  log_store_changed: withParams(
    (p: { store: string; location: string; cause: string }) =>
      `This log was moved to ${p.store}, but the log store is now ${p.location}. Copy the objects there, or set DAYWHEEL_LOG_STORE back. Looking for it there gave: ${p.cause}`,
    (p) =>
      `此日志已移至 ${p.store}，但现在的日志存储是 ${p.location}。请把对象复制过去，或改回 DAYWHEEL_LOG_STORE。在那里查找的结果：${p.cause}`,
  ),
  log_store_unreadable: withParams(
    (p: { store: string; key: string; cause: string }) =>
      `This log is kept in the log store, and ${p.store}/${p.key} cannot be read: ${p.cause}`,
    (p) => `此日志保存在日志存储中，但无法读取 ${p.store}/${p.key}：${p.cause}`,
  ),
  s3_refused: withParams(
    (p: { host: string; status: number; code?: string }) =>
      `${p.host} answered HTTP ${p.status}${p.code ? ` (${p.code})` : ''}.`,
    (p) => `${p.host} 返回了 HTTP ${p.status}${p.code ? `（${p.code}）` : ''}。`,
  ),
  s3_wrong_answer: withParams(
    (p: { host: string }) => `${p.host} did not give back what was stored. Is that the address of an S3 API?`,
    (p) => `${p.host} 返回的内容与存入的不一致。该地址是 S3 API 的地址吗？`,
  ),
  logs_backed_up: {
    en: 'The server has too many logs waiting to be stored.',
    zh: '服务器上等待存储的日志过多。',
  },
  setting_not_a_bucket: {
    en: 'expected s3://bucket or s3://bucket/prefix',
    zh: '应为 s3://bucket 或 s3://bucket/prefix',
  },
  setting_not_an_endpoint: {
    en: 'expected an address such as https://s3.example.com, with no user name, password or query',
    zh: '应为 https://s3.example.com 这样的地址，不含用户名、密码或查询参数',
  },
  log_store_needs_keys: {
    en: 'DAYWHEEL_LOG_STORE needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.',
    zh: 'DAYWHEEL_LOG_STORE 需要 AWS_ACCESS_KEY_ID 和 AWS_SECRET_ACCESS_KEY。',
  },
  backup_lacks_stored_logs: withParams(
    (p: { stores: string[] }) =>
      `Finished logs are in ${p.stores.join(' and ')}, not in this backup. Restore with the same DAYWHEEL_LOG_STORE to read them.`,
    (p) =>
      `已结束的日志保存在 ${p.stores.join(' 和 ')}，不在此备份中。恢复后使用相同的 DAYWHEEL_LOG_STORE 即可读取。`,
  ),
} satisfies Area;
