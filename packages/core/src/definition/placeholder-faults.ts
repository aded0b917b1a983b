import { msg, sentences } from '../messages/message';
import { isInherited } from '../parameters/inherited';
import { filesCalledBy, overriddenBy, unfilledIn } from '../parameters/mistakes/called-files';
import { type Mistake, mistakesIn } from '../parameters/mistakes/find';
import { Names } from '../parameters/mistakes/names';
import type { Language } from '../parameters/mistakes/reading';
import { asLiteral, placeholdersIn, withoutLiterals } from '../parameters/placeholders';
import { isForShell, ShellScript } from '../parameters/shell-script';
import { Refusal } from '../refusal';
import { type Fault, type ReadTaskFile, tryToRead } from './fault';
import { type TaskDefinition, taskType } from './task';
import { textsOf } from './task-contents';
import type { TaskText } from './types/module';
import { moduleOf } from './types/table';

type Path = Fault['path'];

/** Many tasks of a task file have the same texts. These are the ones found sound, by that file's reader. */
const sound = new WeakMap<ReadTaskFile, Set<string>>();
const MOST_REMEMBERED = 1000;

/** Checks each text of a task that placeholders are filled into. Without `read`, its files are passed over. */
export function placeholderFaults(definition: TaskDefinition, read?: ReadTaskFile): Fault[] {
  if (!read) return findFaults(definition);
  const type = taskType(definition);
  const key = JSON.stringify([
    type,
    definition[type],
    definition.wait_for,
    definition.checks,
    definition.params,
    definition.env,
  ]);
  const known = sound.get(read) ?? new Set();
  if (known.has(key)) return [];
  const faults = findFaults(definition, read);
  if (faults.length === 0 && known.size < MOST_REMEMBERED) sound.set(read, known.add(key));
  return faults;
}

function findFaults(definition: TaskDefinition, read?: ReadTaskFile): Fault[] {
  const { params = {}, env = {} } = definition;
  const { paramsLanguage } = moduleOf(taskType(definition));
  const names = new Names(params, env);
  const inText = (path: Path, text: string, language: Language, file?: string): Fault[] =>
    faultsOf(mistakesIn(text, language, names), path, text, file);
  const inFile = (path: Path, name: string, language: Language): Fault[] => {
    const file = tryToRead(read, name);
    if (file instanceof Refusal) return [{ path, message: sentences(file.detail) }];
    return file ? inText(path, file.text, language, file.path) : [];
  };
  const inSetting = ({ path, language, text, file, isKey }: TaskText): Fault[] => {
    if (file !== undefined) return inFile(path, file, language);
    if (text === undefined) return [];
    if (isKey) return keyFaults(path, text, names);
    return language === 'shell' ? scriptFaults(path, text, definition, read) : inText(path, text, language);
  };
  const inSettings = textsOf(definition).flatMap(inSetting);
  if (!paramsLanguage) return inSettings;
  return [
    ...inSettings,
    ...Object.entries(params).flatMap(([name, text]) => inText(['params', name], text, paramsLanguage)),
    ...Object.entries(env).flatMap(([name, text]) => [
      ...inText(['env', name], text, 'value'),
      ...faultsOf(otherVariablesIn(text, name, names), ['env', name], text),
    ]),
  ];
}

function faultsOf(mistakes: Mistake[], path: Path, text: string, file?: string): Fault[] {
  return mistakes.map(({ index, message }) => ({
    path,
    message,
    file,
    upTo: text.slice(0, index + 1),
  }));
}

function scriptFaults(
  path: Path,
  script: string,
  { params, env }: TaskDefinition,
  read?: ReadTaskFile,
): Fault[] {
  const names = new Names(params, env);
  if (!isForShell(script)) {
    const language = /^.*python/.test(script) ? 'python' : 'program';
    return faultsOf(mistakesIn(script, language, names), path, script);
  }
  const faults: Fault[] = [];
  for (const { name, use } of read ? filesCalledBy(script) : []) {
    const file = tryToRead(read, name);
    // It may be a file of the worker's machine, or one that the script writes.
    if (!file || file instanceof Refusal) continue;
    const unfilled = unfilledIn(file.text, use, names);
    if (unfilled) faults.push(...faultsOf([unfilled], path, file.text, file.path));
    if (use !== 'sourced') continue;
    for (const assignment of new ShellScript(file.text).assignments) names.addVariable(assignment.name);
    const twice = overriddenBy(file.text, script, names);
    if (!twice) continue;
    const message = msg('sourced_file_sets_parameter', {
      file: name,
      name: twice.name!,
      written: twice.written,
    });
    faults.push(...faultsOf([{ index: twice.index, message }], path, script));
  }
  return [...faultsOf(mistakesIn(script, 'shell', names), path, script), ...faults];
}

function keyFaults(path: Path, key: string, names: Names): Fault[] {
  const found = placeholdersIn(key).find(
    ({ name = '', secret, value, variable, date = '' }) =>
      secret ?? value ?? variable ?? (names.isOurs(name) || /yyyy/.test(date)),
  );
  return found ? [{ path, message: msg('placeholder_in_key', { written: found.written }) }] : [];
}

/** A variable under `env` cannot use another: they have no order. */
function otherVariablesIn(text: string, own: string, names: Names): Mistake[] {
  const references = [...withoutLiterals(text).matchAll(/(?<!\$)\$(?:\{(\w+)\}|(\w+))/g)];
  return references.flatMap(({ 0: written, 1: braced, 2: bare = '', index }) => {
    const name = braced ?? bare;
    if (name === own || !names.isUnderEnv(name) || isInherited(name) || (braced && names.isOurs(name)))
      return [];
    const message = msg('placeholder_from_env', { written, name, literal: asLiteral(written) });
    return [{ index, message }];
  });
}
