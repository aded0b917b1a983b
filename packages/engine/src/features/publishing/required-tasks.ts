// The tasks that workflows name outright in a `require>`. It is only for notes and previews, so a look at the text will do.
import type { Problem } from '@daywheel/core/refusal';
import type { PublishRequest } from './request';

interface RequiredTask extends Pick<Problem, 'file' | 'line'> {
  reference: string;
}

const REQUIRE = /^([ \t]*)require>:[ \t]*['"]?([^\s'"$/]+?)(?:\.dig)?['"]?[ \t]*(?:#.*)?$/gm;

export function requiredInText(text: string): RequiredTask[] {
  return [...text.matchAll(REQUIRE)].map(({ 2: task, index }) => {
    const start = Math.max(text.lastIndexOf('+', index), 0);
    const [step = ''] = text.slice(start + 1).split(/^[ \t]*\+/m, 1);
    const [, project] = /^[ \t]*project_name:[ \t]*['"]?([^\s'"/]+)/m.exec(step) ?? [];
    const line = text.slice(0, index).split('\n').length;
    return { line, reference: project ? `${project}/${task}` : task! };
  });
}

export function requiredIn({ files, tasks }: Pick<PublishRequest, 'files' | 'tasks'>): RequiredTask[] {
  const texts: [file: string | undefined, text: string][] = [];
  for (const [path, { content }] of files ?? [])
    if (path.endsWith('.dig')) texts.push([path, Buffer.from(content).toString()]);
  for (const { definition } of tasks)
    if (definition.workflow?.text) texts.push([undefined, definition.workflow.text]);
  return texts.flatMap(([file, text]) => requiredInText(text).map((task) => ({ file, ...task })));
}
