import { type Area, withParams } from '../entry';

export const operations = {
  no_such_instance: withParams(
    (p: { id: number }) => `There is no instance ${p.id}.`,
    (p) => `没有实例 ${p.id}。`,
  ),
  no_such_attempt: withParams(
    (p: { id: number; number: number }) => `Instance ${p.id} has no attempt ${p.number}.`,
    (p) => `实例 ${p.id} 没有第 ${p.number} 次执行。`,
  ),
  instance_subject: withParams(
    (p: { id: number }) => `Instance ${p.id}`,
    (p) => `实例 ${p.id}`,
  ),
  task_subject: withParams(
    (p: { task: string }) => `Task ${p.task}`,
    (p) => `任务 ${p.task}`,
  ),
} satisfies Area;
