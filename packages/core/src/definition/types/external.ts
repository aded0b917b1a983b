import { z } from 'zod';
import { msg } from '../../messages/message';
import { serializeMessage } from '../../messages/serialize';
import { flag } from '../fields';
import { defineTaskType } from './module';

export const external = defineTaskType<true>({
  schema: flag.pipe(z.literal(true, serializeMessage(msg('external_not_true')))),
  description: 'Runs nothing, and is completed by a signal from outside',
  starter: true,
  syntax: 'text',
  reads: 'named_files',
  paramsLanguage: 'value',
  texts: () => [],
  // It needs a schedule, which marks the file by itself.
  marksTaskFile: { inValue: (value) => value === true, inText: /schedule/i },
  offeredAs: 'external: true',
});
