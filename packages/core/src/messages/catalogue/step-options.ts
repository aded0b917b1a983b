import { type Area, withParams } from '../entry';

/** Of the options of `sh>`, `py>`, `rb>`, `http>` and `pg>`, and of `download_file`. */
export const stepOptions = {
  docker_needs_image: {
    en: 'is needed, as in docker: {image: "python:3.12"}',
    zh: '必须填写，例如 docker: {image: "python:3.12"}',
  },
  docker_pull_always: {
    en: 'is not supported. A worker pulls an image once, so give each build a tag of its own.',
    zh: '不受支持。执行节点对每个镜像只拉取一次，请为每次构建使用单独的标签。',
  },
  docker_breaks_isolation: withParams(
    (p: { key: string }) =>
      `"${p.key}" is not supported, since it would let a step out of its isolation. Build an image that has what the step needs, and name it under image.`,
    (p) => `不支持“${p.key}”，因为它会让步骤脱离隔离。请预先构建包含所需内容的镜像，并在 image 中指定。`,
  ),
  docker_option_unknown: withParams(
    (p: { key: string }) => `"${p.key}" is not an option of docker, which takes image.`,
    (p) => `“${p.key}”不是 docker 的选项，docker 接受的是 image。`,
  ),
  worker_with_engine: { en: 'a worker that has a container engine', zh: '有容器引擎的执行节点' },
  ruby_ended_early: {
    en: 'Ruby ended before it handed over what the script stored or added. Return, or call exit, in place of exit! or exec.',
    zh: 'Ruby 在交回脚本保存或添加的内容之前就退出了。请直接返回或调用 exit，不要使用 exit! 或 exec。',
  },
  step_module_absent: withParams(
    (p: { path: string }) =>
      `There is no file "${p.path}" in the project, so this step will fail unless that module is installed where it runs.`,
    (p) => `项目中没有文件“${p.path}”，除非运行环境中已安装该模块，否则此步骤会失败。`,
  ),
  not_download_name: withParams(
    (p: { name: string }) =>
      `"${p.name}" is not the name of a file in the workflow's folder. Write it as result.csv or out/result.csv.`,
    (p) => `“${p.name}”不是工作流文件夹中的文件名。请写成 result.csv 或 out/result.csv 的形式。`,
  ),
  download_too_large: withParams(
    (p: { name: string; limit: string }) =>
      `${p.name} is larger than ${p.limit}, the limit for download_file. Select fewer rows, or let a script run the query.`,
    (p) => `${p.name} 超过了 download_file 的上限 ${p.limit}。请减少查询的行数，或改由脚本执行查询。`,
  ),
  downloads_too_large_for_mail: withParams(
    (p: { limit: string }) =>
      `A mail can attach at most ${p.limit} of downloaded files. Select fewer rows, or let a script put the file where its readers can fetch it.`,
    (p) =>
      `一封邮件最多只能附带 ${p.limit} 的下载文件。请减少查询的行数，或用脚本把文件放到收件人可以获取的位置。`,
  ),
  download_gone: withParams(
    (p: { name: string; days: number }) =>
      `The downloaded file ${p.name} is no longer there: such files are kept for ${p.days} days. Rerun from the step that downloads it.`,
    (p) => `下载的文件 ${p.name} 已不存在：此类文件只保留 ${p.days} 天。请从下载它的步骤开始重跑。`,
  ),
  download_not_copied: withParams(
    (p: { name: string }) => `The downloaded file ${p.name} could not be copied. The log says why.`,
    (p) => `无法复制下载的文件 ${p.name}。原因见日志。`,
  ),
  download_as_template: withParams(
    (p: { name: string }) =>
      `${p.name} was downloaded by an earlier step, so it is data and cannot be a template. Read it in a script, or attach it to a mail.`,
    (p) => `${p.name} 由之前的步骤下载，属于数据，不能用作模板。请在脚本中读取它，或将它作为邮件附件。`,
  ),
  status_table_unusable: withParams(
    (p: { table: string; cause: string; columns: string }) =>
      `The status table ${p.table} cannot be used: ${p.cause}. Name a schema that this user can create it in with status_table_schema, or set strict_transaction: false. Or have it made with CREATE TABLE ${p.table} ${p.columns}, and grant SELECT, INSERT and DELETE on it.`,
    (p) =>
      `无法使用状态表 ${p.table}：${p.cause}。请用 status_table_schema 指定该用户可以建表的模式，或设置 strict_transaction: false。也可以请人执行 CREATE TABLE ${p.table} ${p.columns}，并授予 SELECT、INSERT 和 DELETE 权限。`,
  ),
  socket_timed_out: withParams(
    (p: { timeout: string }) =>
      `The server sent nothing for ${p.timeout}, which is the step's socket_timeout.`,
    (p) => `服务器在 ${p.timeout} 内没有发送任何内容，已达到该步骤的 socket_timeout。`,
  ),
  proxy_needs_address: withParams(
    (p: { example: string }) => `A proxy needs a host and a port, as in ${p.example}.`,
    (p) => `代理需要主机和端口，例如 ${p.example}。`,
  ),
} satisfies Area;
