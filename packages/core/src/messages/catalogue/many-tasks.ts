import { type Area, withParams } from '../entry';

export const manyTasks = {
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
    en: 'They depend on a tag, and stop waiting for it',
    zh: '这些任务依赖标签，将不再等待它',
  },
} satisfies Area;
