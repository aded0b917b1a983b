import { type TaskDefinition, taskType } from './task';
import type { TaskAsset, TaskText } from './types/module';
import { moduleOf } from './types/table';
import { waitTexts } from './wait-for';

// What a definition holds, according to its type's module. Paths start at the definition.

export function textsOf(definition: TaskDefinition): TaskText[] {
  const type = taskType(definition);
  const { wait_for: wait, checks } = definition;
  return [
    ...under(type, moduleOf(type).texts(definition[type]!)),
    ...(checks && type !== 'checks' ? under('checks', moduleOf('checks').texts(checks)) : []),
    ...(wait ? under('wait_for', waitTexts(wait)) : []),
  ];
}

function under(setting: string, texts: TaskText[]): TaskText[] {
  return texts.map((text) => ({ ...text, path: [setting, ...text.path] }));
}

/** A virtual task needs a pool and its files only to probe for data, or to judge its `when`. */
export function needsWorker(definition: TaskDefinition): boolean {
  if (definition.external) return false;
  return (
    taskType(definition) !== 'virtual' || definition.wait_for !== undefined || definition.when !== undefined
  );
}

export function assetsOf(definition: TaskDefinition): TaskAsset[] {
  const type = taskType(definition);
  const assets = moduleOf(type).assets?.(definition[type]!) ?? [];
  return assets.map((asset) => ({ ...asset, path: [type, ...asset.path] }));
}

/** Otherwise it can read only the files that it names. */
export function readsAnyFile(definition: TaskDefinition): boolean {
  return moduleOf(taskType(definition)).reads === 'any_file' || definition.wait_for?.shell !== undefined;
}

/** From the folder of the file that defines the task. */
export function filesNamedBy(definition: TaskDefinition): string[] {
  return [...textsOf(definition), ...assetsOf(definition)].flatMap(({ file }) => file ?? []);
}

/** For a task whose code is never written in a task file. It has no text if its file was pushed. */
export function ownFileOf(definition: TaskDefinition): { extension: string; text?: string } | undefined {
  const type = taskType(definition);
  const { ownFile } = moduleOf(type);
  return ownFile && { extension: ownFile.extension, text: ownFile.textOf(definition[type]!) };
}
