import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

export const cli = {
  note: { en: 'note', zh: '提示' },
  left_out_passwords: {
    en: 'Left out: it tends to hold passwords, which belong in secrets.',
    zh: '已略过：这类文件常含密码，密码应保存为密钥。',
  },
  left_out_link: {
    en: 'Left out: it links to nothing inside the folder.',
    zh: '已略过：它链接的目标不在此文件夹内。',
  },
  path_missing: withParams(
    (p: { path: string }) => `${p.path} does not exist.`,
    (p) => `${p.path} 不存在。`,
  ),
  path_unreadable: withParams(
    (p: { path: string; cause: string }) => `Cannot read ${p.path} (${p.cause}).`,
    (p) => `无法读取 ${p.path}（${p.cause}）。`,
  ),
  nothing_was_changed: { en: 'Nothing was changed.', zh: '未做任何更改。' },
  dry_run_done: { en: 'This was a dry run: nothing was changed.', zh: '这是试运行，未做任何更改。' },
  and_more: withParams(
    (p: { count: number }) => `and ${p.count.toLocaleString('en')} more`,
    (p) => `另有 ${p.count} 个`,
  ),
  list_and_more: withParams(
    (p: { items: readonly string[]; more: number }) =>
      `${p.items.join(', ')}${p.more > 0 ? ` and ${p.more} more` : ''}`,
    (p) => `${p.items.join('、')}${p.more > 0 ? `，另有 ${p.more} 个` : ''}`,
  ),
  empty_list: { en: 'None.', zh: '无。' },
  expected_positive: { en: 'Expected a whole number from 1 up.', zh: '应为从 1 起的整数。' },
  expected_choice: withParams(
    (p: { choices: readonly string[] }) => `Expected one of ${p.choices.join(', ')}.`,
    (p) => `应为以下之一：${p.choices.join('、')}。`,
  ),
  expected_name_value: { en: 'Expected name=value.', zh: '应为 name=value。' },
  expected_limit: { en: 'Expected a whole number, or none.', zh: '应为整数或 none。' },
  pool_not_named: { en: 'error: name the pool to change', zh: '错误：请指定要修改的资源组' },
  no_terminal: {
    en: 'Nothing was changed: there is no terminal to ask on. Add --yes to go ahead.',
    zh: '未做任何更改：没有可供确认的终端。加上 --yes 即可继续。',
  },
  url_needs_token: {
    en: 'DAYWHEEL_URL needs DAYWHEEL_TOKEN as well.',
    zh: '设置 DAYWHEEL_URL 时还需要 DAYWHEEL_TOKEN。',
  },
  not_running: withParams(
    (p: { dataDir: string }) => `No Daywheel is running on ${p.dataDir}`,
    (p) => `${p.dataDir} 上没有正在运行的 Daywheel`,
  ),
  no_local_server: withParams(
    (p: { cause: string }) =>
      `${p.cause}. Run "daywheel start", give --data-dir, or set DAYWHEEL_URL and DAYWHEEL_TOKEN.`,
    (p) => `${p.cause}。请运行“daywheel start”、指定 --data-dir，或设置 DAYWHEEL_URL 和 DAYWHEEL_TOKEN。`,
  ),
  log_cut_off: withParams(
    (p: { id: number }) => `The server went away before the log of instance ${p.id} had ended.`,
    (p) => `实例 ${p.id} 的日志尚未结束，服务器已断开。`,
  ),
  server_away: {
    en: 'daywheel: The server went away. Waiting for it to come back.',
    zh: 'daywheel: 服务器已断开，正在等待其恢复。',
  },
  proxy_failed: withParams(
    (p: { cause: string; host: string }) => `${p.cause}. If ${p.host} needs no proxy, add it to NO_PROXY.`,
    (p) => `${p.cause}。如果 ${p.host} 不需要代理，请把它加入 NO_PROXY。`,
  ),
  no_answer: withParams(
    (p: { origin: string; cause: string }) => `No answer from ${p.origin} (${p.cause}). Is Daywheel running?`,
    (p) => `${p.origin} 没有响应（${p.cause}）。Daywheel 是否在运行？`,
  ),
  change_may_be_made: withParams(
    (p: { cause: string }) => `${p.cause} See whether the change was made before you try again.`,
    (p) => `${p.cause}请先确认更改是否已生效，再重试。`,
  ),
  secret_one_line: {
    en: 'Nothing was changed. Type one line, or give a longer value with < FILE.',
    zh: '未做任何更改。请只输入一行，较长的值请用 < FILE 提供。',
  },
  password_prompt: { en: 'Password', zh: '密码' },
  signing_secret_prompt: { en: 'Secret', zh: '签名密钥' },
  ids_or_filter_flags: {
    en: 'Give either ids, or a filter such as --task, --state and --date.',
    zh: '请提供实例编号，或 --task、--state、--date 等筛选条件，二者选一。',
  },
  names_or_filter_flags: {
    en: 'Give either the names of tasks, or --search, --owner or --tag.',
    zh: '请提供任务名称，或 --search、--owner、--tag，二者选一。',
  },
  one_project_only: { en: 'Give the tasks of one project at a time.', zh: '一次只能指定一个项目的任务。' },
  to_flag_before_from: { en: '--to is earlier than --from.', zh: '--to 早于 --from。' },
  calendar_on_server: withParams(
    (p: { name: string }) =>
      `The calendar ${p.name} is kept on the server, so Monday to Friday stand in here. --calendar ${p.name}=FILE gives its holidays.`,
    (p) =>
      `日历 ${p.name} 保存在服务器上，此处暂按周一至周五计算。可用 --calendar ${p.name}=FILE 提供其节假日。`,
  ),
  file_over_size: withParams(
    (p: { file: string; size: string }) => `${p.file} is larger than ${p.size}`,
    (p) => `${p.file} 超过 ${p.size}`,
  ),
  folder_over_size: withParams(
    (p: { size: string }) => `The folder is larger than ${p.size}`,
    (p) => `文件夹超过 ${p.size}`,
  ),
  folder_over_files: withParams(
    (p: { most: number }) => `The folder has more than ${p.most} files`,
    (p) => `文件夹中的文件超过 ${p.most} 个`,
  ),
  folder_too_large: withParams(
    (p: { cause: string; ignoreFile: string }) =>
      `${p.cause}. List what tasks do not need in ${p.ignoreFile}.`,
    (p) => `${p.cause}。请把任务不需要的内容列入 ${p.ignoreFile}。`,
  ),
  file_differs: withParams(
    (p: { path: string }) => `${p.path} differs from what is published.`,
    (p) => `${p.path} 与已发布的内容不同。`,
  ),
  replace_files: withParams(
    (p: { count: number }) => `Replace ${counted(p.count, 'file')}?`,
    (p) => `覆盖 ${p.count} 个文件？`,
  ),
  path_unwritable: withParams(
    (p: { path: string; cause: string }) => `Cannot write ${p.path} (${p.cause}).`,
    (p) => `无法写入 ${p.path}（${p.cause}）。`,
  ),
  pull_path_outside: withParams(
    (p: { path: string }) =>
      `Nothing was written: ${p.path} leads out of the folder, or through a broken link.`,
    (p) => `未写入任何文件：${p.path} 指向文件夹之外，或经过失效的链接。`,
  ),
  pull_path_versioned: withParams(
    (p: { path: string }) => `Nothing was written: ${p.path} belongs to version control.`,
    (p) => `未写入任何文件：${p.path} 属于版本控制系统。`,
  ),
  label_flags_hint: {
    en: 'Give each quoted label to --as-holiday, --as-working or --leave-out.',
    zh: '请把每个带引号的标签传给 --as-holiday、--as-working 或 --leave-out。',
  },
  ask_label: withParams(
    (p: { label: string }) => `What does ${p.label} mean?`,
    (p) => `${p.label}是什么意思？`,
  ),
  label_choices: {
    en: '[h]oliday, [w]orking day, or [l]eave it out: ',
    zh: '[h] 节假日，[w] 工作日，[l] 略过：',
  },
  dates_not_listed: withParams(
    (p: { name: string }) => `The calendar "${p.name}" lists none of those dates.`,
    (p) => `日历“${p.name}”中没有这些日期。`,
  ),
  holiday_file_too_large: {
    en: 'This is too large for a list of holidays.',
    zh: '文件过大，不像是节假日列表。',
  },
  file_unreadable: withParams(
    (p: { file: string; cause: string }) => `Cannot read ${p.file}: ${p.cause}.`,
    (p) => `无法读取 ${p.file}：${p.cause}。`,
  ),
} satisfies Area;
