import { type Area, withParams } from '../entry';

export const attempts = {
  exited: withParams(
    (p: { status: number }) => `The process exited with status ${p.status}.`,
    (p) => `进程退出，退出码为 ${p.status}。`,
  ),
  exited_by_signal: withParams(
    (p: { status: number; signal: string }) =>
      `The process exited with status ${p.status}, which usually means that it was ended by ${p.signal}.`,
    (p) => `进程退出，退出码为 ${p.status}，通常表示它被 ${p.signal} 信号终止。`,
  ),
  exited_not_executable: withParams(
    (p: { status: number }) =>
      `The process exited with status ${p.status}, which usually means that a file could not be executed.`,
    (p) => `进程退出，退出码为 ${p.status}，通常表示某个文件无法执行。`,
  ),
  exited_not_found: withParams(
    (p: { status: number }) =>
      `The process exited with status ${p.status}, which usually means that a command was not found.`,
    (p) => `进程退出，退出码为 ${p.status}，通常表示找不到某个命令。`,
  ),
  answer_not_expected: withParams(
    (p: { status: number; statusText: string; expected: string[] }) =>
      `The answer was ${p.status} ${p.statusText}, not ${p.expected.join(' or ')}.`,
    (p) => `响应为 ${p.status} ${p.statusText}，而不是 ${p.expected.join(' 或 ')}。`,
  ),
  td_job_ended: withParams(
    (p: { job: string; status: string }) => `Job ${p.job} ended as "${p.status}".`,
    (p) => `作业 ${p.job} 以“${p.status}”状态结束。`,
  ),
  postgres_error: withParams(
    (p: { cause: string; state: string; line: number }) =>
      `${p.cause} (SQLSTATE ${p.state}${p.line > 0 ? `, line ${p.line}` : ''})`,
    (p) => `${p.cause}（SQLSTATE ${p.state}${p.line > 0 ? `，第 ${p.line} 行` : ''}）`,
  ),
  error_with_details: withParams(
    (p: { parts: string[] }) => `${p.parts.join('. ')}`,
    (p) => `${p.parts.join('。')}`,
  ),
  work_folder_foreign: withParams(
    (p: { path: string }) =>
      `The working folder ${p.path} belongs to another user. Remove it, or choose a --work-dir.`,
    (p) => `工作目录 ${p.path} 属于其他用户。请删除它，或用 --work-dir 另选一个。`,
  ),
  sent_form_not_map: { en: 'A form must be a map of names to values.', zh: '表单必须是名称到值的映射。' },
  body_outside_charset: withParams(
    (p: { charset: string }) =>
      `The body cannot be written in ${p.charset}, the charset of its Content-Type.`,
    (p) => `请求体无法用其 Content-Type 指定的字符集 ${p.charset} 编码。`,
  ),
  request_timed_out: withParams(
    (p: { timeout: string }) => `There was no answer within ${p.timeout}.`,
    (p) => `${p.timeout} 内没有收到响应。`,
  ),
  too_many_redirects: withParams(
    (p: { limit: number }) => `The request was redirected more than ${p.limit} times.`,
    (p) => `请求被重定向超过 ${p.limit} 次。`,
  ),
  result_not_recorded: {
    en: "The attempt's result could not be recorded. The worker's log has the cause.",
    zh: '无法记录本次执行的结果，原因见执行节点的日志。',
  },
  root_needs_no_isolation: {
    en: 'Tasks can run as root only with --isolation none.',
    zh: '只有指定 --isolation none，任务才能以 root 身份运行。',
  },
  code_has_nul: { en: 'The code or a variable holds a NUL character.', zh: '代码或某个变量含有 NUL 字符。' },
  not_variable_name: withParams(
    (p: { name: string }) => `"${p.name}" cannot be the name of an environment variable.`,
    (p) => `“${p.name}”不能用作环境变量的名称。`,
  ),
  killed_by_kernel: {
    en: 'The machine ran out of memory, and the kernel killed the attempt.',
    zh: '机器内存耗尽，本次执行被内核终止。',
  },
  disk_may_be_full: { en: 'is the disk full?', zh: '磁盘是否已满？' },
  files_not_mounted: withParams(
    (p: { cause: string }) => `Could not give the task its files: ${p.cause}`,
    (p) => `无法为任务准备文件：${p.cause}`,
  ),
  mount_holder_gone: { en: 'the process that mounts them has ended.', zh: '负责挂载文件的进程已退出。' },
  shell_not_started: withParams(
    (p: { cause: string }) => `Could not start a shell for the task: ${p.cause}`,
    (p) => `无法为任务启动 Shell：${p.cause}`,
  ),
  secret_needs_env: withParams(
    (p: { interpreter: string }) => `A script for ${p.interpreter} can take a secret only under env.`,
    (p) => `${p.interpreter} 脚本只能通过 env 获取密钥。`,
  ),
  name_kept_for_secrets: withParams(
    (p: { name: string }) => `The name ${p.name} is kept for secrets, and cannot be written into code.`,
    (p) => `名称 ${p.name} 保留给密钥使用，不能写在代码中。`,
  ),
  secret_in_quoted_document: {
    en: 'A secret cannot go into a quoted here-document. Remove the quotes, or pass the secret under env.',
    zh: '密钥不能写入带引号的 here-document。请去掉引号，或通过 env 传入密钥。',
  },
  line_of_file_failed: withParams(
    (p: { line: string; file: string }) => `Line ${p.line} of ${p.file} failed.`,
    (p) => `${p.file} 的第 ${p.line} 行执行失败。`,
  ),
  script_line_failed: withParams(
    (p: { line: string; text: string }) => `Line ${p.line} failed: ${p.text}`,
    (p) => `第 ${p.line} 行执行失败：${p.text}`,
  ),
  task_user_needs_root: {
    en: '--task-user needs a worker that runs as root.',
    zh: '使用 --task-user 需要执行节点以 root 身份运行。',
  },
  task_user_unknown: withParams(
    (p: { name: string }) => `This machine has no user "${p.name}" to run tasks as.`,
    (p) => `本机没有用户“${p.name}”，无法以其身份运行任务。`,
  ),
  killed_for_processes: withParams(
    (p: { limit: number }) =>
      `The attempt was killed for having more than ${p.limit} processes and threads. The worker's --task-processes sets that limit.`,
    (p) => `本次执行的进程和线程超过 ${p.limit} 个，已被终止。该上限由执行节点的 --task-processes 设置。`,
  ),
  killed_for_memory: withParams(
    (p: { limit: string }) =>
      `The attempt was killed for using more than ${p.limit} of memory. The worker's --task-memory sets that limit.`,
    (p) => `本次执行使用的内存超过 ${p.limit}，已被终止。该上限由执行节点的 --task-memory 设置。`,
  ),
  worker_needs_bash: {
    en: 'A worker needs bash, which could not be started.',
    zh: '执行节点需要 bash，但无法启动它。',
  },
  attempt_timed_out: withParams(
    (p: { timeout: string }) => `The attempt ran longer than its timeout of ${p.timeout}.`,
    (p) => `本次执行超过了超时时间 ${p.timeout}。`,
  ),
  given_value_moves_request: {
    en: 'The request carries a secret, so a value given at run time cannot change its server or add ".." to its path.',
    zh: '此请求带有密钥，因此运行时提供的值不能改变其服务器，也不能在其路径中加入“..”。',
  },
  given_value_not_for_body: withParams(
    (p: { name: string }) =>
      `The value given for "${p.name}" is not plain enough to write into a text body. Write the body as a map, which is sent as JSON.`,
    (p) => `为“${p.name}”提供的值含有特殊字符，不能写入文本请求体。请把请求体写成映射，它会以 JSON 发送。`,
  ),
  cannot_bind: withParams(
    (p: { label: string }) =>
      `${p.label} is sent as a bind parameter, so it cannot be part of a longer quoted text or of a name. Let it stand alone, as in concat('a', ${p.label}, 'b').`,
    (p) =>
      `${p.label} 会作为绑定参数发送，因此不能是更长的带引号文本或名称的一部分。请让它单独出现，例如 concat('a', ${p.label}, 'b')。`,
  ),
  sql_connection_closed: { en: 'The connection was closed.', zh: '连接已关闭。' },
  transaction_left_open: {
    en: 'The SQL left a transaction open, so that was rolled back. End it with COMMIT.',
    zh: 'SQL 留下了未结束的事务，已将其回滚。请以 COMMIT 结束事务。',
  },
  attempt_killed: { en: 'The attempt was killed.', zh: '本次执行已被终止。' },
  worker_lost_lease: {
    en: 'The worker lost its lease, and stopped the attempt.',
    zh: '执行节点的租约已失效，本次执行已被停止。',
  },
  worker_shut_down: {
    en: 'The worker was shut down, and stopped the attempt.',
    zh: '执行节点已关闭，本次执行已被停止。',
  },
  answer_was_failure: withParams(
    (p: { status: number; statusText: string }) => `The answer was ${p.status} ${p.statusText}.`,
    (p) => `响应为 ${p.status} ${p.statusText}。`,
  ),
  stored_content_too_long: withParams(
    (p: { limit: number }) => `store_content takes at most ${p.limit} bytes.`,
    (p) => `store_content 最多保存 ${p.limit} 字节。`,
  ),
  http_needs_address: {
    en: 'http> needs an address, or the secret http.uri.',
    zh: 'http> 需要一个地址，或密钥 http.uri。',
  },
  attachment_not_pushed: withParams(
    (p: { path: string }) => `Only files that were pushed can be attached, and "${p.path}" was not.`,
    (p) => `只有已推送的文件才能作为附件，而“${p.path}”没有推送。`,
  ),
  pg_needs_user: {
    en: 'pg> needs the option user, or the secret pg.user.',
    zh: 'pg> 需要选项 user，或密钥 pg.user。',
  },
  python_ended_early: {
    en: 'Python ended before it handed over what the script stored or added. Return, or call sys.exit(0), in place of os._exit or os.exec.',
    zh: 'Python 在交回脚本保存或添加的内容之前就退出了。请直接返回或调用 sys.exit(0)，不要使用 os._exit 或 os.exec。',
  },
  script_stores_too_much: withParams(
    (p: { limit: number }) => `A script may store and add at most ${p.limit} characters.`,
    (p) => `一个脚本保存和添加的内容最多 ${p.limit} 个字符。`,
  ),
  two_destinations: {
    en: 'Keep either insert_into or create_table. One of them may come from _export.',
    zh: 'insert_into 和 create_table 只能保留一个，其中之一可能来自 _export。',
  },
  td_rows_missing: withParams(
    (p: { job: string; count: number; received: number }) =>
      `Job ${p.job} counts ${p.count} rows, but its result has ${p.received}.`,
    (p) => `作业 ${p.job} 报告有 ${p.count} 行，但其结果只有 ${p.received} 行。`,
  ),
  td_database_empty: { en: 'The name of the database is empty.', zh: '数据库名称为空。' },
  query_too_many_rows: withParams(
    (p: { count: number; limit: number }) =>
      `The query gave ${p.count} rows; a step may use at most ${p.limit}.`,
    (p) => `查询返回了 ${p.count} 行，而一个步骤最多使用 ${p.limit} 行。`,
  ),
  step_stores_too_much: withParams(
    (p: { limit: number }) => `A step may store at most ${p.limit} characters.`,
    (p) => `一个步骤最多保存 ${p.limit} 个字符。`,
  ),
  step_values_too_deep: withParams(
    (p: { limit: number }) => `What a step stores or adds may be nested at most ${p.limit} levels deep.`,
    (p) => `步骤保存或添加的内容最多嵌套 ${p.limit} 层。`,
  ),
  operator_needs_file: withParams(
    (p: { operator: string }) => `${p.operator}> needs a file, or {data: text}.`,
    (p) => `${p.operator}> 需要一个文件，或 {data: text}。`,
  ),
  td_needs_database: {
    en: 'Name a database, with the option database.',
    zh: '请用选项 database 指定数据库。',
  },
  td_refused: withParams(
    (p: { status: number; path: string; cause: string }) =>
      `Treasure Data answered ${p.status} to ${p.path}: ${p.cause}`,
    (p) => `Treasure Data 对 ${p.path} 返回了 ${p.status}：${p.cause}`,
  ),
  rename_names_database: withParams(
    (p: { name: string }) => `rename_tables keeps a table in its database, so "${p.name}" cannot name one.`,
    (p) => `rename_tables 不会把表移出所在的数据库，因此“${p.name}”不能带数据库名。`,
  ),
  rename_to_same: withParams(
    (p: { name: string }) => `rename_tables gives "${p.name}" the name that it has.`,
    (p) => `rename_tables 给“${p.name}”的新名称与原名相同。`,
  ),
  rename_without_table: withParams(
    (p: { table: string }) => `There would be no table ${p.table} to rename.`,
    (p) => `届时不存在可重命名的表 ${p.table}。`,
  ),
  td_result_too_large: withParams(
    (p: { job: string }) => `The result of job ${p.job} is too large to use.`,
    (p) => `作业 ${p.job} 的结果太大，无法使用。`,
  ),
  column_not_in_table: withParams(
    (p: { table: string; column: string; columns: string[] }) =>
      `The table ${p.table} has no column "${p.column}", and the query's other columns are not in the table's order. Name each with AS: ${p.columns.join(', ')}.`,
    (p) =>
      `表 ${p.table} 没有列“${p.column}”，且查询的其他列与表的列顺序不一致。请用 AS 为每一列命名：${p.columns.join('、')}。`,
  ),
  gap_no_sandbox: withParams(
    (p: { cause: string }) => `no sandbox can be made (${p.cause})`,
    (p) => `无法创建沙箱（${p.cause}）`,
  ),
  gap_open_stores: withParams(
    (p: { stores: string[] }) => `a task could get into ${p.stores.join(' and ')} without a password`,
    (p) => `任务无需密码即可访问 ${p.stores.join(' 和 ')}`,
  ),
  sandbox_not_confining: { en: 'a trial process was not confined', zh: '试运行的进程未被隔离' },
  bubblewrap_missing: { en: 'bubblewrap is not installed', zh: '未安装 bubblewrap' },
  required_instance_failed: withParams(
    (p: { id: number }) => `The required instance ${p.id} failed.`,
    (p) => `所依赖的实例 ${p.id} 已失败。`,
  ),
  required_instance_skipped: withParams(
    (p: { id: number }) => `The required instance ${p.id} was skipped.`,
    (p) => `所依赖的实例 ${p.id} 已跳过。`,
  ),
  failed_in_group: withParams(
    (p: { group: string; failure: string }) => `${p.group}${p.failure}`,
    (p) => `${p.group}${p.failure}`,
  ),
} satisfies Area;
