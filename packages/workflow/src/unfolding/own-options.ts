import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

import { textOf } from '../config';
import { hasBlank } from '../expressions/blanks';
import type { StartedStep } from './started-step';

const SERVER = /^\s*(?:\w+:)?[/\\]*[^/?#]*/;

/**
 * Refuses a step in which a value from outside the workflow's files is in one of these options, which say who gets a
 * secret or who is trusted. In the address after the operator, only the server counts.
 */
export async function checkServerIsOwn(step: StartedStep, ...options: string[]): Promise<void> {
  const { settings } = await step.asWritten();
  for (const option of options) {
    const isAddress = option === '_command';
    const written = textOf(settings[option]);
    if (hasBlank(isAddress ? SERVER.exec(written)![0] : written))
      throw new Refusal(
        'invalid',
        msg('outside_value_chooses_server', { option: isAddress ? `${step.operator}>` : option }),
      );
  }
}

/** An image runs with the step's secrets, so no value from outside the workflow's files may be in its name. */
export async function checkImageIsOwn(step: StartedStep): Promise<void> {
  const { settings } = await step.asWritten();
  if (hasBlank(settings.docker)) throw new Refusal('invalid', msg('outside_value_chooses_image'));
}
