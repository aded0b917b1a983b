import { MAX_PROBLEMS } from '@daywheel/core/limits';
import { type Message, msg } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import type { Candidate } from './candidates';

export function problemOf(
  { name, next, line }: Candidate,
  message: Message,
  path?: Problem['path'],
): Problem {
  return { message, task: name, file: next.source ?? undefined, line, path };
}

export function refuseIfAny(problems: Problem[]): void {
  if (problems.length > 0)
    throw new Refusal('invalid', msg('nothing_published'), problems.slice(0, MAX_PROBLEMS));
}
