import type { Message } from '@daywheel/core/messages/message';
import type { Queryable } from '../../database/connection';
import { openConnection } from '../../runtime/credentials/connections';
import { messageOfError } from '@daywheel/core/error-cause';
import { PartlyRefused, sendMail } from '@daywheel/connectors/mail/send';
import { type Notification, plainText } from './message';
import type { Channel } from './store';
import { postWebhook } from './webhook';

const MAIL_BYTES = 50_000;

export interface Outcome {
  /** It is not to be sent again. A mail that only some recipients got is delivered, with an error. */
  delivered: boolean;
  error: Message | null;
}

export async function send(
  db: Queryable,
  key: Buffer,
  channel: Channel,
  message: Notification,
): Promise<Outcome> {
  const { settings, projectId } = channel;
  try {
    if (settings.type === 'email') {
      const server = await openConnection(db, key, projectId, settings.connection, ['smtp']);
      await sendMail(server, {
        to: settings.to,
        subject: message.title,
        text: plainText(message, MAIL_BYTES),
      });
    } else {
      await postWebhook(channel, settings.type, message);
    }
    return { delivered: true, error: null };
  } catch (error) {
    return { delivered: error instanceof PartlyRefused, error: messageOfError(error) };
  }
}
