import { type Area, withParams } from '../entry';

export const launcher = {
  setting_not_in_range: withParams(
    (p: { value: string; least: number; most: number }) =>
      `"${p.value}" is not a whole number from ${p.least} to ${p.most}.`,
    (p) => `“${p.value}”不是 ${p.least} 到 ${p.most} 的整数。`,
  ),
  setting_not_a_choice: withParams(
    (p: { value: string; choices: readonly string[] }) =>
      `"${p.value}" is not one of ${p.choices.join(', ')}.`,
    (p) => `“${p.value}”不是以下之一：${p.choices.join('、')}。`,
  ),
  setting_not_an_address: withParams(
    (p: { scheme: string }) => `expected an address that starts with ${p.scheme}://`,
    (p) => `应为以 ${p.scheme}:// 开头的地址`,
  ),
  setting_under_a_day: withParams(
    (p: { value: string }) => `"${p.value}" is less than a day. Write it like 30d or 26w, or write forever.`,
    (p) => `“${p.value}”不足一天。请写成 30d、26w 这样，或写 forever。`,
  ),
  setting_not_a_size: withParams(
    (p: { value: string }) => `"${p.value}" is not a size such as 512MB or 4GB.`,
    (p) => `“${p.value}”不是 512MB、4GB 这样的大小。`,
  ),
  setting_not_a_key: {
    en: 'expected 64 hexadecimal digits, such as "openssl rand -hex 32" prints.',
    zh: '应为 64 位十六进制数字，例如“openssl rand -hex 32”的输出。',
  },
  setting_missing: withParams(
    (p: { variable: string; advice: string }) => `${p.variable} is not set. ${p.advice}`,
    (p) => `未设置 ${p.variable}。${p.advice}`,
  ),
  one_machine_hint: {
    en: 'To run on one machine without it, use "daywheel start".',
    zh: '如需在单机上运行，请使用“daywheel start”。',
  },
  secret_key_hint: {
    en: 'Make one with "openssl rand -hex 32", and give the same to every server and worker.',
    zh: '可用“openssl rand -hex 32”生成，所有服务器和执行节点须使用同一个。',
  },
  backup_written: withParams(
    (p: { file: string }) => `Wrote ${p.file}. It holds the key to your secrets, so keep it private.`,
    (p) => `已写入 ${p.file}。其中含有解密密钥，请妥善保管。`,
  ),
  backup_restored: withParams(
    (p: { dataDir: string }) => `Restored. Start it with: daywheel start --data-dir ${p.dataDir}`,
    (p) => `已恢复。启动命令：daywheel start --data-dir ${p.dataDir}`,
  ),
  restore_holds: {
    en: 'What fell due since the backup will be held. "daywheel instances --held" lists it.',
    zh: '备份之后到期的实例将被挂起，可用“daywheel instances --held”列出。',
  },
  dump_failed: { en: 'Could not read the database', zh: '无法读取数据库' },
  load_failed: { en: 'Could not load the backup', zh: '无法载入备份' },
  archive_failed: withParams(
    (p: { file: string }) => `Could not write ${p.file}`,
    (p) => `无法写入 ${p.file}`,
  ),
  backup_broken: withParams(
    (p: { file: string }) => `${p.file} is not a whole Daywheel backup`,
    (p) => `${p.file} 不是完整的 Daywheel 备份`,
  ),
  backup_step_failed: withParams(
    (p: { failure: string; cause: string }) => `${p.failure} (${p.cause})`,
    (p) => `${p.failure}（${p.cause}）`,
  ),
  backup_exists: withParams(
    (p: { file: string }) => `${p.file} exists already.`,
    (p) => `${p.file} 已存在。`,
  ),
  no_such_folder: withParams(
    (p: { folder: string }) => `There is no folder ${p.folder}.`,
    (p) => `没有文件夹 ${p.folder}。`,
  ),
  no_such_backup: withParams(
    (p: { file: string }) => `There is no file ${p.file}.`,
    (p) => `没有文件 ${p.file}。`,
  ),
  no_database_here: withParams(
    (p: { path: string }) => `${p.path} holds no database. Back up a PostgreSQL of your own with pg_dump.`,
    (p) => `${p.path} 中没有数据库。自备的 PostgreSQL 请用 pg_dump 备份。`,
  ),
  data_dir_not_empty: withParams(
    (p: { path: string }) => `${p.path} already holds data. Restore into a new --data-dir.`,
    (p) => `${p.path} 中已有数据，请恢复到新的 --data-dir。`,
  ),
  data_dir_unusable: withParams(
    (p: { path: string; cause: string }) => `Cannot use ${p.path} as the data directory (${p.cause}).`,
    (p) => `无法把 ${p.path} 用作数据目录（${p.cause}）。`,
  ),
  data_dir_in_use: withParams(
    (p: { path: string; pid: string }) =>
      `${p.path} is in use by another Daywheel (process ${p.pid}). Stop it, or choose another --data-dir.`,
    (p) => `${p.path} 正被另一个 Daywheel（进程 ${p.pid}）使用。请停止它，或另选 --data-dir。`,
  ),
  installing: withParams(
    (p: { name: string; program: string }) => `Installing ${p.name} with ${p.program}`,
    (p) => `正在用 ${p.program} 安装 ${p.name}`,
  ),
  postgres_install_failed: {
    en: 'Could not install PostgreSQL with apt, Homebrew or micromamba. Install it yourself, or set DATABASE_URL.',
    zh: '无法通过 apt、Homebrew 或 micromamba 安装 PostgreSQL。请自行安装，或设置 DATABASE_URL。',
  },
  redis_install_failed: {
    en: 'Could not install Redis. Daywheel works without it, with its queue in PostgreSQL.',
    zh: '无法安装 Redis。没有它 Daywheel 也能运行，队列将放在 PostgreSQL 中。',
  },
  bubblewrap_install_failed: {
    en: 'Could not install bubblewrap. Without it, only what a site administrator publishes runs.',
    zh: '无法安装 bubblewrap。没有它，只有站点管理员发布的任务才会运行。',
  },
  postgres_version_missing: withParams(
    (p: { path: string; version: number }) =>
      `${p.path} was written by PostgreSQL ${p.version}, which is not installed. Install that version.`,
    (p) => `${p.path} 由 PostgreSQL ${p.version} 写入，但该版本未安装，请先安装。`,
  ),
  postgres_missing: withParams(
    (p: { version: number }) =>
      `PostgreSQL ${p.version} or later is not installed. Run "daywheel setup", or set DATABASE_URL.`,
    (p) => `未安装 PostgreSQL ${p.version} 或更高版本。请运行“daywheel setup”，或设置 DATABASE_URL。`,
  ),
  initdb_failed: withParams(
    (p: { cause: string }) => `PostgreSQL could not create its database: ${p.cause}`,
    (p) => `PostgreSQL 无法创建数据库：${p.cause}`,
  ),
  store_did_not_start: withParams(
    (p: { name: string; cause: string; log: string }) => `${p.name} did not start: ${p.cause} (see ${p.log})`,
    (p) => `${p.name} 未能启动：${p.cause}（见 ${p.log}）`,
  ),
  store_restarted: withParams(
    (p: { name: string }) => `${p.name} stopped unexpectedly; starting it again.`,
    (p) => `${p.name} 意外停止，正在重新启动。`,
  ),
  secret_key_missing: withParams(
    (p: { file: string; variable: string }) => `${p.file} is missing. Put it back, or set ${p.variable}.`,
    (p) => `缺少 ${p.file}。请把它放回，或设置 ${p.variable}。`,
  ),
  port_in_use: withParams(
    (p: { port: number }) => `Port ${p.port} is in use. Choose another with --port.`,
    (p) => `端口 ${p.port} 已被占用，请用 --port 另选一个。`,
  ),
  cannot_listen: withParams(
    (p: { host: string; port: number; cause: string }) =>
      `Cannot listen on ${p.host}, port ${p.port} (${p.cause}).`,
    (p) => `无法监听 ${p.host} 的端口 ${p.port}（${p.cause}）。`,
  ),
  cannot_open_database: withParams(
    (p: { cause: string }) => `Cannot open the database: ${p.cause}`,
    (p) => `无法打开数据库：${p.cause}`,
  ),
  queue_in_redis: { en: 'queue in Redis', zh: '队列在 Redis 中' },
  queue_in_postgres: { en: 'no Redis, queue in PostgreSQL', zh: '没有 Redis，队列在 PostgreSQL 中' },
  server_ready: withParams(
    (p: { queue: string }) => `The server is ready (${p.queue}).`,
    (p) => `服务器已就绪（${p.queue}）。`,
  ),
  worker_ready: { en: 'The worker is ready.', zh: '执行节点已就绪。' },
  daywheel_ready: withParams(
    (p: { queue: string }) => `Daywheel is ready (${p.queue}).`,
    (p) => `Daywheel 已就绪（${p.queue}）。`,
  ),
  demo_not_published: withParams(
    (p: { project: string }) => `not published now, since the project "${p.project}" has tasks already`,
    (p) => `项目“${p.project}”中已有任务，因此本次未发布`,
  ),
  demo_connection_taken: withParams(
    (p: { name: string }) => `not published, since there is a connection "${p.name}" already`,
    (p) => `已有名为“${p.name}”的连接，因此未发布`,
  ),
  demo_published: withParams(
    (p: { time: string }) => `a warehouse pipeline, which first runs at ${p.time}`,
    (p) => `一条数仓流水线，首次运行于 ${p.time}`,
  ),
  reset_password_hint: {
    en: '"daywheel user reset-password admin" sets a new password',
    zh: '“daywheel user reset-password admin”可设置新密码',
  },
  sign_in_as_before: { en: 'as admin, or with your own account', zh: '使用 admin 或你自己的账号' },
  sign_in_with_password: withParams(
    (p: { password: string }) => `as admin, with the password ${p.password}`,
    (p) => `用户名 admin，密码 ${p.password}`,
  ),
  sign_in_with_variable: withParams(
    (p: { variable: string }) => `as admin, with the password in ${p.variable}`,
    (p) => `用户名 admin，密码见 ${p.variable}`,
  ),
  only_admin_tasks: withParams(
    (p: { cause: string }) => `only a site administrator's run here, since ${p.cause}. See docs/security.md.`,
    (p) => `这里只运行站点管理员发布的任务，因为${p.cause}。见 docs/security.md。`,
  ),
  database_too_new: withParams(
    (p: { migration: string }) =>
      `The database was written by a newer Daywheel (migration ${p.migration}). Upgrade this one.`,
    (p) => `数据库由更新版本的 Daywheel 写入（迁移 ${p.migration}），请升级当前版本。`,
  ),
  pooler_shares_sessions: {
    en: 'DATABASE_URL leads to a pooler that shares sessions between clients. Connect to PostgreSQL directly, or set pool_mode = session.',
    zh: 'DATABASE_URL 指向的连接池会在客户端之间共享会话。请直接连接 PostgreSQL，或设置 pool_mode = session。',
  },
  ssl_parameter_unclear: withParams(
    (p: { value: string }) => `DATABASE_URL has ssl=${p.value}. Write sslmode=disable or sslmode=require.`,
    (p) => `DATABASE_URL 中有 ssl=${p.value}。请写 sslmode=disable 或 sslmode=require。`,
  ),
  unknown_sslmode: withParams(
    (p: { mode: string; modes: readonly string[] }) =>
      `The sslmode "${p.mode}" is not one of ${p.modes.join(', ')}.`,
    (p) => `sslmode“${p.mode}”不是以下之一：${p.modes.join('、')}。`,
  ),
  system_roots_need_verify: withParams(
    (p: { mode: string }) => `sslrootcert=system needs sslmode=verify-full, not ${p.mode}.`,
    (p) => `sslrootcert=system 需要 sslmode=verify-full，而不是 ${p.mode}。`,
  ),
} satisfies Area;
