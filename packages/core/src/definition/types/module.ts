import type { z } from 'zod';
import type { Language } from '../../parameters/mistakes/reading';
import type { Fault } from '../fault';

type Path = Fault['path'];

/** A text in which placeholders and secrets are filled in. It stands in the setting at `path`, or in the file named there. */
export interface TaskText {
  path: Path;
  language: Language;
  text?: string;
  file?: string;
  /** The text is a key of a map, where a placeholder is a mistake. */
  isKey?: true;
}

/** A file of the project that a task uses byte for byte. */
export interface TaskAsset {
  path: Path;
  file: string;
}

/** All that is known of a task type without running it. Paths start inside the type's own setting. */
export interface TaskTypeModule<Settings = unknown> {
  schema: z.ZodType<Settings>;
  /** For the JSON Schema. */
  description: string;
  /** What a new task of this type begins with. It may leave empty what has no sensible default. */
  starter: NoInfer<Settings>;
  /** How the code of an attempt is highlighted. */
  syntax: 'shell' | 'python' | 'sql' | 'yaml' | 'text';
  /**
   * `named_files` if the runner opens only the files of `texts` and `assets`. The task is given no others, and
   * changes with no others.
   */
  reads: 'named_files' | 'any_file';
  /** `value` if a process gets the `params`, `request` if they are only filled in, and null if they go unchecked. */
  paramsLanguage: 'value' | 'request' | null;
  /** A publish checks these texts, and an attempt opens the secrets that they name. */
  texts(settings: NoInfer<Settings>): TaskText[];
  /** A publish checks that these are in the project. */
  assets?(settings: NoInfer<Settings>): TaskAsset[];
  /** How the setting is offered to a task that has no type, if not by its name alone. */
  offeredAs?: string;
  /** It runs as a process, which `image` can put in a container. */
  takesImage?: true;
  /** The schema also takes a text in place of its map. */
  hasShortForm?: true;
  /** A setting whose map or list keeps YAML's own types, so that 1 and "1" differ. */
  jsonSetting?: string;
  /** For a name that is common in other tools' YAML: what shows that the file is ours, in its value or, if it cannot be parsed, in its text. */
  marksTaskFile?: { inValue(value: unknown): boolean; inText: RegExp };
  /** For a type whose code is written in a file of its own, which alone can define a task. */
  ownFile?: {
    extension: string;
    /** Nothing if the file is among the project's pushed files. */
    textOf(settings: NoInfer<Settings>): string | undefined;
  };
}

/** Infers the type of the settings from the schema. */
export function defineTaskType<Settings>(module: TaskTypeModule<Settings>): TaskTypeModule<Settings> {
  return module;
}

/** Every text inside a value, for settings in which all are filled in. */
export function textsIn(value: unknown, path: Path = []): TaskText[] {
  const language = 'request';
  if (typeof value === 'string') return [{ path, language, text: value }];
  if (Array.isArray(value)) return value.flatMap((item, index) => textsIn(item, [...path, index]));
  return Object.entries(value ?? {}).flatMap(([key, item]): TaskText[] => [
    { path: [...path, key], language, text: key, isKey: true },
    ...textsIn(item, [...path, key]),
  ]);
}
