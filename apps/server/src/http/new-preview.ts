import type { Message } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

/** A confirmation that was refused, with the preview to confirm in its place. */
export class OutdatedPreview extends Refusal {
  constructor(
    message: Message,
    readonly preview: unknown,
  ) {
    super('outdated', message);
  }
}

export type AnyHandler = (call: { body?: object }) => unknown;

/** Answers a confirmation that no longer holds with a dry run of the same request. */
export function withNewPreview(handler: AnyHandler): AnyHandler {
  return async function (this: unknown, call) {
    try {
      return await handler.call(this, call);
    } catch (error) {
      if (!(error instanceof Refusal && error.kind === 'outdated')) throw error;
      const preview = await handler.call(this, { ...call, body: { ...call.body, dryRun: true } });
      throw new OutdatedPreview(error.detail, preview);
    }
  };
}
