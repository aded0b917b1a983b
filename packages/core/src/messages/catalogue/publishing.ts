import { type Area, withParams } from '../entry';

export const publishing = {
  no_such_task: withParams(
    (p: { name: string; project: string }) => `There is no task named ${p.name} in project ${p.project}.`,
    (p) => `项目 ${p.project} 中没有名为 ${p.name} 的任务。`,
  ),
  task_exists: withParams(
    (p: { name: string }) => `There is a task named ${p.name} already, perhaps an offline one.`,
    (p) => `已有名为 ${p.name} 的任务，它可能已下线。`,
  ),
  no_version_to_revert_to: withParams(
    (p: { task: string }) => `${p.task} has never been published. Delete it instead.`,
    (p) => `${p.task} 从未发布，请改为删除它。`,
  ),
  published_task_kept: withParams(
    (p: { task: string }) => `${p.task} has been published, so it can only be taken offline.`,
    (p) => `${p.task} 已发布过，只能下线。`,
  ),
  test_run_under_way: withParams(
    (p: { task: string }) => `A test run of ${p.task} has not ended. Kill it first.`,
    (p) => `${p.task} 有尚未结束的测试运行，请先终止它。`,
  ),
  draft_changed: withParams(
    (p: { task: string }) => `${p.task} has been changed since you opened it. Load it again, and compare.`,
    (p) => `${p.task} 在你打开之后已被修改，请重新加载并对比。`,
  ),
  push_path_outside: withParams(
    (p: { path: string }) => `${p.path} is not a path inside the folder.`,
    (p) => `${p.path} 不是文件夹内的路径。`,
  ),
  push_path_twice: withParams(
    (p: { path: string }) => `${p.path} is in the push twice.`,
    (p) => `${p.path} 在本次推送中出现了两次。`,
  ),
  push_not_base64: withParams(
    (p: { path: string }) => `The content of ${p.path} is not base64.`,
    (p) => `${p.path} 的内容不是 base64。`,
  ),
  push_file_and_folder: withParams(
    (p: { path: string }) => `${p.path} is both a file and a folder.`,
    (p) => `${p.path} 既是文件又是文件夹。`,
  ),
  push_too_many_files: withParams(
    (p: { most: number }) => `A push may have ${p.most} files.`,
    (p) => `一次推送最多 ${p.most} 个文件。`,
  ),
  push_file_too_large: withParams(
    (p: { path: string; most: number }) => `${p.path} has over ${p.most} bytes.`,
    (p) => `${p.path} 超过 ${p.most} 字节。`,
  ),
  push_too_large: withParams(
    (p: { most: number }) => `A push may have ${p.most} bytes.`,
    (p) => `一次推送最多 ${p.most} 字节。`,
  ),
  no_such_saved_draft: withParams(
    (p: { revision: number }) => `No draft with the revision ${p.revision} is kept.`,
    (p) => `没有保留修订号为 ${p.revision} 的草稿。`,
  ),
  no_such_version: withParams(
    (p: { task: string; version: number }) => `${p.task} has no version ${p.version}.`,
    (p) => `${p.task} 没有版本 ${p.version}。`,
  ),
} satisfies Area;
