import { type Area, withParams } from '../entry';

export const failures = {
  worker_was_lost: withParams(
    (p: { host: string }) => `The worker on ${p.host} was lost.`,
    (p) => `${p.host} 上的执行节点已失联。`,
  ),
  run_timed_out: withParams(
    (p: { timeout: string }) => `The run took longer than ${p.timeout}.`,
    (p) => `运行时长超过了 ${p.timeout}。`,
  ),

  cannot_connect: withParams(
    (p: { host: string; port: number }) => `Could not connect to ${p.host}:${p.port}`,
    (p) => `无法连接 ${p.host}:${p.port}`,
  ),
  request_failed: withParams(
    (p: { host: string; proxy?: string }) =>
      `The request to ${p.host}${p.proxy ? ` through the proxy ${p.proxy}` : ''} failed`,
    (p) => `${p.proxy ? `经代理 ${p.proxy} ` : ''}发往 ${p.host} 的请求失败`,
  ),
  response_broke_off: withParams(
    (p: { bytes: number }) => `The response broke off after ${p.bytes} bytes`,
    (p) => `响应在 ${p.bytes} 字节后中断`,
  ),
  statement_failed: withParams(
    (p: { cause: string; code: string; line: number }) =>
      `${p.cause} (${p.code}${p.line ? `, line ${p.line}` : ''})`,
    (p) => `${p.cause}（${p.code}${p.line ? `，第 ${p.line} 行` : ''}）`,
  ),
  result_row_too_large: withParams(
    (p: { limit: number }) => `A row of the result is larger than ${p.limit >> 20} MiB.`,
    (p) => `结果中有一行超过了 ${p.limit >> 20} MiB。`,
  ),
  schema_needs_catalog: { en: 'This is required with a schema', zh: '指定 schema 时此项必填' },
  trino_password_needs_tls: {
    en: 'Trino takes a password or a token only over TLS. Turn TLS on, or remove the password.',
    zh: 'Trino 只接受通过 TLS 发送的密码或令牌。请开启 TLS，或删除密码。',
  },
  cannot_bind_in_rows: withParams(
    (p: { label: string }) =>
      `${p.label} is sent as data, so it cannot stand among the rows after FORMAT. Use VALUES.`,
    (p) => `${p.label} 会作为数据发送，因此不能出现在 FORMAT 之后的数据行中。请改用 VALUES。`,
  ),
  td_function_not_in_trino: withParams(
    (p: { name: string }) => `${p.name} is Treasure Data's own function. Rewrite it with Trino's.`,
    (p) => `${p.name} 是 Treasure Data 独有的函数。请用 Trino 的函数改写。`,
  ),
  td_hive_not_on_trino: {
    en: 'The connection td is Trino, which cannot run "engine: hive". Rewrite the query for Trino, and remove that option.',
    zh: '连接 td 是 Trino，无法运行“engine: hive”。请将查询改写为 Trino 语法，并删除该选项。',
  },
  td_needs_catalog: {
    en: "Give the connection td a catalog. Treasure Data's databases are the schemas in it.",
    zh: '请为连接 td 指定 catalog。Treasure Data 的数据库对应其中的 schema。',
  },
  not_clickhouse: {
    en: "What answered is not ClickHouse's HTTP interface.",
    zh: '应答的不是 ClickHouse 的 HTTP 接口。',
  },
  clickhouse_other_format: {
    en: 'The result came in a format of its own. Remove the FORMAT clause from the query.',
    zh: '结果使用了查询自己指定的格式。请删除查询中的 FORMAT 子句。',
  },
  mail_partly_refused: withParams(
    (p: { recipients: readonly string[] }) =>
      `The mail server refused ${p.recipients.join(', ')}; the others got it.`,
    (p) => `邮件服务器拒收了 ${p.recipients.join('、')}，其他收件人已收到。`,
  ),
  not_http_address: withParams(
    (p: { url: string }) => `"${p.url}" is not an http:// or https:// address.`,
    (p) => `“${p.url}”不是 http:// 或 https:// 地址。`,
  ),
  header_has_line_break: withParams(
    (p: { name: string }) =>
      `The header "${p.name}" has a line break in it. If it holds a secret, set that again on one line.`,
    (p) => `请求头“${p.name}”中有换行。如果其中用到了密钥，请把密钥重新设置为一行。`,
  ),
  invalid_proxy: withParams(
    (p: { variable: string }) => `${p.variable} must be an address such as http://proxy.example.com:3128.`,
    (p) => `${p.variable} 必须是 http://proxy.example.com:3128 这样的地址。`,
  ),
  version_gone: withParams(
    (p: { version: number }) => `Version ${p.version} of the task is gone.`,
    (p) => `任务的版本 ${p.version} 已不存在。`,
  ),
  too_many_awaited: withParams(
    (p: { most: number; slots: number }) =>
      `These instances would have more than ${p.most} dependencies in all, where a run of ${p.slots} slots of one upstream counts as one. Depend on fewer, as with match: nearest or through a virtual task.`,
    (p) =>
      `这些实例的依赖总数将超过 ${p.most} 个（同一上游连续的 ${p.slots} 个实例算作一个）。请减少依赖，例如使用 match: nearest 或经由虚拟节点。`,
  ),
  require_loops: withParams(
    (p: { task: string }) => `require> loops: ${p.task} is waiting for this run.`,
    (p) => `require> 形成循环：${p.task} 正在等待本次运行。`,
  ),
  require_other_project: withParams(
    (p: { task: string }) => `require> can wait for ${p.task} of another project, but not start it.`,
    (p) => `require> 可以等待其他项目的 ${p.task}，但不能启动它。`,
  ),
  require_cannot_rerun: withParams(
    (p: { task: string }) => `The rerun mode of ${p.task} does not let it run again.`,
    (p) => `${p.task} 的重跑属性不允许再次运行。`,
  ),
  require_no_task: withParams(
    (p: { task: string }) => `require> found no published task "${p.task}".`,
    (p) => `require> 找不到已发布的任务“${p.task}”。`,
  ),
} satisfies Area;
