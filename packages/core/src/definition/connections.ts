import { type Message, msg, sentences } from '../messages/message';
import { connectionPartOf } from '../parameters/connection-parts';
import { placeholdersIn } from '../parameters/placeholders';
import { suggestion } from '../suggestion';
import type { Fault, ReadTaskFile } from './fault';
import { filledTexts } from './filled-texts';
import type { TaskDefinition } from './task';
import type { TaskText } from './types/module';

/** The connections that a task's attempts use, and so count against. */
export function connectionsOf({ connections = [], sql, mail, checks = [] }: TaskDefinition): string[] {
  return [...new Set([...connections, ...[sql, mail, ...checks].flatMap((user) => user?.connection ?? [])])];
}

/** A task that used a connection without listing it would pass that connection's limit. */
export function refusalOfUnlisted(
  connection: string,
  { connections = [] }: TaskDefinition,
): Message | undefined {
  if (connections.includes(connection)) return undefined;
  return sentences(msg('connection_not_listed', { connection }), suggestion(connection, connections));
}

export function connectionFaults(definition: TaskDefinition, read?: ReadTaskFile): Fault[] {
  const inText = ({ path, text = '', file }: TaskText): Fault[] =>
    (text.includes('connection:') ? placeholdersIn(text) : []).flatMap(({ secret = '', index }) => {
      const used = connectionPartOf(secret);
      const message = used && refusalOfUnlisted(used.connection, definition);
      return message ? { path, message, file, upTo: text.slice(0, index + 1) } : [];
    });
  return filledTexts(definition, read).flatMap(inText);
}
