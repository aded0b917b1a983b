import { z } from 'zod';
import { msg } from '../../messages/message';
import { serializeMessage } from '../../messages/serialize';
import { flag } from '../fields';
import { defineTaskType } from './module';

export const virtual = defineTaskType<true>({
  schema: flag.pipe(z.literal(true, serializeMessage(msg('virtual_not_true')))),
  description: 'Runs nothing, and succeeds when its upstreams have',
  starter: true,
  syntax: 'text',
  reads: 'named_files',
  paramsLanguage: 'value',
  texts: () => [],
  offeredAs: 'virtual: true',
});
