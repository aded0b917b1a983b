import { type Area, withParams } from '../entry';

interface Names {
  old: string;
  name: string;
}

export const renames = {
  cause_rename: { en: 'The task was renamed', zh: '任务改名' },
  change_renamed: { en: 'renamed', zh: '已改名' },
  renamed_heading: withParams(
    (p: Names) => `${p.name}: renamed from ${p.old}, with its history`,
    (p) => `${p.name}：由 ${p.old} 改名而来，历史记录保留`,
  ),
  renamed_from_to: withParams(
    (p: { from: string; to: string }) => `From ${p.from} to ${p.to}.`,
    (p) => `由 ${p.from} 改为 ${p.to}。`,
  ),
  renamed_back_online: { en: 'It is offline now, and comes back online.', zh: '它目前已下线，将重新上线。' },
  renamed_from_in_file_only: {
    en: 'This belongs in a task file. In the console, use Rename.',
    zh: '该设置只能写在任务文件中。在控制台请使用“改名”。',
  },
  rename_claimed_twice: withParams(
    (p: { old: string; one: string; other: string }) =>
      `Both ${p.one} and ${p.other} are renamed from ${p.old}. Only one can have its history: remove renamed_from from the other.`,
    (p) =>
      `${p.one} 和 ${p.other} 都声明由 ${p.old} 改名而来。历史记录只能归其中一个：请去掉另一个的 renamed_from。`,
  ),
  rename_lacks_task: withParams(
    (p: { old: string }) => `There is no task ${p.old} to rename.`,
    (p) => `没有可改名的任务 ${p.old}。`,
  ),
  rename_not_in_push: withParams(
    (p: Names) => `${p.old} cannot be renamed to ${p.name}, since the folder has no task ${p.name}.`,
    (p) => `无法将 ${p.old} 改名为 ${p.name}：目录中没有任务 ${p.name}。`,
  ),
  rename_onto_task: withParams(
    (p: Names) =>
      `${p.old} cannot be renamed to ${p.name}, which is another task. Choose another name, or first rename that task or take it offline.`,
    (p) => `无法将 ${p.old} 改名为 ${p.name}：已有同名任务。请换一个名称，或先将那个任务改名或下线。`,
  ),
  rename_onto_draft: withParams(
    (p: Names) =>
      `${p.old} cannot be renamed to ${p.name}, which is a draft in the console. Choose another name, or first rename or delete that draft.`,
    (p) => `无法将 ${p.old} 改名为 ${p.name}：控制台中已有同名草稿。请换一个名称，或先将那个草稿改名或删除。`,
  ),
  rename_displaces: withParams(
    (p: { old: string }) => `This offline task gives up the name ${p.old}, and stays offline.`,
    (p) => `这个已下线的任务让出名称 ${p.old}，并保持下线。`,
  ),
  rename_went_elsewhere: withParams(
    (p: Names & { to: string }) =>
      `${p.old} was renamed to ${p.to}, so ${p.name} is a new task, with no history.`,
    (p) => `${p.old} 已改名为 ${p.to}，因此 ${p.name} 是没有历史记录的新任务。`,
  ),
  rename_in_file_too: withParams(
    (p: Names & { file: string }) =>
      `It was pushed from ${p.file}. Call it ${p.name} there too, with "renamed_from: ${p.old}", or pull the project.`,
    (p) =>
      `它是从 ${p.file} 推送的。请在该文件中也改为 ${p.name} 并写上“renamed_from: ${p.old}”，或者拉取项目。`,
  ),
  old_name_used: withParams(
    (p: Names) => `${p.old} has been renamed to ${p.name}. The old name still works.`,
    (p) => `${p.old} 已改名为 ${p.name}。旧名称仍然可用。`,
  ),
  old_name_reused: withParams(
    (p: Names) =>
      `${p.old} has been renamed to ${p.name}, and this task still depends on that one. Another task is called ${p.old} now, so write ${p.name}.`,
    (p) => `${p.old} 已改名为 ${p.name}，本任务仍依赖它。现在另有任务叫 ${p.old}，请改写为 ${p.name}。`,
  ),
  old_name_passed_on: withParams(
    (p: Names) =>
      `${p.old} now means another task. The one that this task has depended on so far is called ${p.name}.`,
    (p) => `${p.old} 现在指的是另一个任务。本任务此前依赖的那个任务现在叫 ${p.name}。`,
  ),
  old_name_taken: withParams(
    (p: { old: string }) =>
      `Another task takes the name ${p.old}. A signal, a run or a require> that says ${p.old} will reach that one.`,
    (p) => `另一个任务将使用名称 ${p.old}。写着 ${p.old} 的信号、运行请求和 require> 将指向那个任务。`,
  ),
  twin_task: withParams(
    (p: Names) =>
      `${p.name} looks like ${p.old} under a new name. To keep its history, add "renamed_from: ${p.old}" to ${p.name}.`,
    (p) =>
      `${p.name} 看起来是改了名的 ${p.old}。要保留历史记录，请给 ${p.name} 加上“renamed_from: ${p.old}”。`,
  ),
  twin_workflow: withParams(
    (p: Names) =>
      `${p.name} looks like ${p.old} under a new name. To keep its history, add the line "# renamed_from: ${p.old}" to its file.`,
    (p) =>
      `${p.name} 看起来是改了名的 ${p.old}。要保留历史记录，请在其文件中加一行“# renamed_from: ${p.old}”。`,
  ),
  twin_has_old_name: withParams(
    (p: Names) =>
      `${p.name} has been renamed to ${p.old}. Call it ${p.old} in the folder too, or give it "renamed_from: ${p.old}" to rename it back.`,
    (p) =>
      `${p.name} 已改名为 ${p.old}。请在目录中也改为 ${p.old}，或给它加上“renamed_from: ${p.old}”把名称改回来。`,
  ),
  twins_undecided: {
    en: 'Nothing was published, because this push may be renaming tasks, which would lose their history. If they are new tasks, push with --no-rename ("notRenamed" in the API).',
    zh: '未发布任何内容：本次推送可能是在给任务改名，那样会丢失历史记录。如果它们确实是新任务，请加 --no-rename（API 中为“notRenamed”）再推送。',
  },
  write_renamed_from: withParams(
    (p: Names) => `Give ${p.name} "renamed_from: ${p.old}" in its file, so that other environments follow.`,
    (p) => `请在文件中给 ${p.name} 加上“renamed_from: ${p.old}”，以便其他环境同样改名。`,
  ),
  ask_is_rename: withParams(
    (p: Names) => `Is ${p.name} the task ${p.old} under a new name, which keeps its history?`,
    (p) => `${p.name} 是改了名的 ${p.old} 吗（将保留其历史记录）？`,
  ),
} satisfies Area;
