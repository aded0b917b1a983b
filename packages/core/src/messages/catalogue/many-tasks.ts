import { type Area, withParams } from '../entry';

export const manyTasks = {
  for_each_not_map: {
    en: 'It must give each variable a list, such as {table: [orders, refunds]}.',
    zh: '应为每个变量给出一个列表，如 {table: [orders, refunds]}。',
  },
  for_each_name_taken: withParams(
    (p: { name: string }) => `\${${p.name}} has a meaning already. Choose another name.`,
    (p) => `\${${p.name}} 已有其他含义，请换一个名称。`,
  ),
  for_each_no_file: withParams(
    (p: { pattern: string }) =>
      `No file fits "${p.pattern}". It counts from the task file's folder; * is any part of a name, and ** any folders.`,
    (p) =>
      `没有文件匹配“${p.pattern}”。路径从任务文件所在文件夹算起；* 表示名称的任意部分，** 表示任意层文件夹。`,
  ),
  for_each_same_name: withParams(
    (p: { name: string; first: string; second: string }) =>
      `${p.first} and ${p.second} both give a task named ${p.name}. The name must hold something in which they differ.`,
    (p) => `${p.first} 和 ${p.second} 都会生成名为 ${p.name} 的任务。任务名中必须含有二者不同的部分。`,
  ),
  for_each_lacks_field: withParams(
    (p: { written: string; field: string }) => `This entry has no "${p.field}" for ${p.written}.`,
    (p) => `此条目没有 ${p.written} 所需的“${p.field}”。`,
  ),
  for_each_give_default: withParams(
    (p: { name: string }) => `Add it, or write \${${p.name} ?? default}.`,
    (p) => `请补上它，或写成 \${${p.name} ?? 默认值}。`,
  ),
  for_each_not_text: withParams(
    (p: { written: string }) => `${p.written} is a list or a map, and cannot be part of a text.`,
    (p) => `${p.written} 是列表或映射，不能作为文本的一部分。`,
  ),
  for_each_not_in_shell: withParams(
    (p: { written: string; name: string }) =>
      `${p.written} would be empty: only \${${p.name}} is filled in. Write that, or set ${p.name} under env.`,
    (p) => `${p.written} 将为空：只有 \${${p.name}} 会被填入。请改用这种写法，或在 env 下设置 ${p.name}。`,
  ),
  for_each_too_many: withParams(
    (p: { limit: number }) => `With this, the push would have more than ${p.limit} tasks.`,
    (p) => `展开后，本次推送的任务将超过 ${p.limit} 个。`,
  ),
  for_each_too_long: withParams(
    (p: { limit: number }) =>
      `Written out, the push's for_each would have more than ${p.limit} characters. Move long code into a file.`,
    (p) => `本次推送中的 for_each 展开后将超过 ${p.limit} 个字符。请把较长的代码移到文件中。`,
  ),
  for_each_in_file_only: {
    en: 'It works in a task file, and is expanded at the push.',
    zh: '它只能写在任务文件中，并在推送时展开。',
  },
  placeholder_in_task_name: withParams(
    (p: { name: string }) =>
      `The name ${p.name} has a placeholder that no for_each or for_each_file of this task fills in.`,
    (p) => `任务名 ${p.name} 中的占位符不是此任务的 for_each 或 for_each_file 给出的。`,
  ),
  no_such_tag: withParams(
    (p: { tag: string }) => `No other scheduled task of the project has the tag "${p.tag}".`,
    (p) => `项目中没有其他带标签“${p.tag}”的周期任务。`,
  ),
  tag_passes_over: withParams(
    (p: { task: string; tag: string }) =>
      `${p.task} has the tag "${p.tag}" but no schedule, so it is not waited for.`,
    (p) => `${p.task} 带有标签“${p.tag}”但没有调度配置，因此不会等待它。`,
  ),
  tags_too_wide: withParams(
    (p: { count: number; limit: number }) =>
      `Its tags stand for ${p.count} upstreams, and a task may have ${p.limit}.`,
    (p) => `其依赖的标签对应 ${p.count} 个上游，而一个任务最多 ${p.limit} 个。`,
  ),
  too_many_tag_links: withParams(
    (p: { limit: number }) =>
      `The tags in this publish stand for more than ${p.limit} dependencies. Let one virtual task depend on the tag, and the others on that task.`,
    (p) =>
      `本次发布中的标签对应的依赖超过 ${p.limit} 个。请让一个虚拟任务依赖该标签，其他任务再依赖这个虚拟任务。`,
  ),
  follows_tag: {
    en: 'It depends on a tag that a task has gained or lost.',
    zh: '它依赖的标签下有任务加入或退出。',
  },
  tag_followers_heading: {
    en: 'They depend on its tag or its tables, and stop waiting for it',
    zh: '这些任务依赖它的标签或数据表，将不再等待它',
  },
} satisfies Area;
