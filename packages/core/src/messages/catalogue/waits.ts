import { type Area, withParams } from '../entry';

const AWAITED = {
  file: { en: 'the file', zh: '文件' },
  sql: { en: 'the query', zh: '查询' },
  http: { en: 'an answer from', zh: '地址' },
  shell: { en: 'the command', zh: '命令' },
};

export const waits = {
  wait_path_not_absolute: withParams(
    (p: { path: string }) =>
      `"${p.path}" is not an absolute path. Name the file as the pool's workers see it, such as /drop/orders.done.`,
    (p) => `“${p.path}”不是绝对路径。请填写执行节点上的完整路径，如 /drop/orders.done。`,
  ),
  probe_interval_too_short: { en: 'Probes must be at least 1s apart.', zh: '探测间隔不能短于 1s。' },
  write_wait_timeout: {
    en: 'To limit the wait, write wait_timeout beside wait_for.',
    zh: '如需限制等待时间，请在 wait_for 的同级写 wait_timeout。',
  },

  probe_file_found: { en: 'The file is there.', zh: '文件已存在。' },
  probe_file_absent: { en: 'The file is not there.', zh: '文件不存在。' },
  probe_folder_absent: withParams(
    (p: { folder: string }) => `The project's tasks see no folder ${p.folder}.`,
    (p) => `本项目的任务看不到目录 ${p.folder}。`,
  ),
  probe_folder_closed: withParams(
    (p: { folder: string }) => `The project's tasks may not look into ${p.folder}.`,
    (p) => `本项目的任务无权访问目录 ${p.folder}。`,
  ),
  query_gave: withParams(
    (p: { value: string }) => `The query gave ${p.value}.`,
    (p) => `查询结果为 ${p.value}。`,
  ),
  query_gave_no_row: { en: 'The query gave no row.', zh: '查询没有返回任何行。' },
  query_gave_no_truth: withParams(
    (p: { value: string }) => `The query gave "${p.value}", which is neither true, false nor a number.`,
    (p) => `查询结果为“${p.value}”，既不是真假值，也不是数字。`,
  ),
  query_gives_no_result: {
    en: 'The SQL has no statement that gives rows.',
    zh: 'SQL 中没有返回结果集的语句。',
  },
  probe_server_answered: withParams(
    (p: { status: number; statusText: string }) =>
      `The server answered ${`${p.status} ${p.statusText}`.trim()}.`,
    (p) => `服务器返回 ${`${p.status} ${p.statusText}`.trim()}。`,
  ),
  probe_exited: withParams(
    (p: { status: number; output: string }) =>
      `The command exited with status ${p.status}${p.output ? `: ${p.output}` : '.'}`,
    (p) => `命令的退出码为 ${p.status}${p.output ? `：${p.output}` : '。'}`,
  ),
  probe_timed_out: withParams(
    (p: { timeout: string }) => `The probe had no answer within ${p.timeout}.`,
    (p) => `探测在 ${p.timeout} 内没有结果。`,
  ),

  awaited_data: withParams(
    (p: { kind: keyof typeof AWAITED; target: string }) => `${AWAITED[p.kind].en} ${p.target}`,
    (p) => `${AWAITED[p.kind].zh} ${p.target}`,
  ),
  finding_data: withParams(
    (p: { data: string; since: string; probedAt?: string }) =>
      `has been waiting for ${p.data} since ${p.since}${p.probedAt ? `, and was last probed at ${p.probedAt}` : ''}`,
    (p) => `自 ${p.since} 起等待${p.data}${p.probedAt ? `，上次探测于 ${p.probedAt}` : ''}`,
  ),
  finding_probe_failed: withParams(
    (p: { data: string; since: string; probedAt: string }) =>
      `has been waiting for ${p.data} since ${p.since}, but the probe at ${p.probedAt} could not be made`,
    (p) => `自 ${p.since} 起等待${p.data}，但 ${p.probedAt} 的探测无法进行`,
  ),
  finding_not_probed: withParams(
    (p: { data: string; since: string; pool: string }) =>
      `has been waiting for ${p.data} since ${p.since}, but no worker of the pool ${p.pool} takes its probes`,
    (p) => `自 ${p.since} 起等待${p.data}，但资源组“${p.pool}”没有执行节点为其探测`,
  ),
  finding_gave_up_on_data: withParams(
    (p: { data: string }) => `gave up waiting for ${p.data}`,
    (p) => `等待${p.data} 超时`,
  ),
  alert_probe: withParams(
    (p: { subject: string }) => `${p.subject} waits for data, and its probe cannot be made`,
    (p) => `${p.subject}正在等待数据，但探测无法进行`,
  ),
  pool_takes_no_probes: withParams(
    (p: { pool: string }) => `No worker of the pool ${p.pool} takes its probes.`,
    (p) => `资源组“${p.pool}”没有执行节点为其探测。`,
  ),
  forecast_data: { en: 'waits for data', zh: '正在等待数据' },
  forecast_probe_failed: { en: 'cannot probe for its data', zh: '无法探测所等待的数据' },

  not_probing: { en: 'It is not waiting for data now.', zh: '它当前没有在等待数据。' },
  no_wait_to_waive: { en: 'It has no wait for data ahead of it.', zh: '它没有尚未结束的数据等待。' },
  cause_data: { en: 'Its data arrived', zh: '数据已就绪' },
  cause_probe: { en: 'A probe was asked for', zh: '手动探测' },
  cause_waive_wait: { en: 'Its wait for data was waived', zh: '解除数据等待' },
  wait_idle: { en: 'Not being probed', zh: '未在探测' },
  wait_probing: { en: 'Waiting', zh: '等待中' },
  wait_met: { en: 'Arrived', zh: '已就绪' },
  wait_waived: { en: 'Waived', zh: '已解除' },
} satisfies Area;
