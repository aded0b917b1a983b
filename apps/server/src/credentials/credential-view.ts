import type { SecretView } from '@daywheel/core/api/credentials';
import { parseName } from '@daywheel/core/definition/fields';
import { MAX_NAME_LENGTH } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { formatTime } from '@daywheel/core/time/zone';
import type { CredentialSummary } from '@daywheel/engine/runtime/credentials/store';

export function toCredentialView(
  { name, updatedAt, updatedBy }: CredentialSummary,
  zone: string,
): SecretView {
  return { name, updatedAt: formatTime(updatedAt, zone), updatedBy };
}

export function credentialName(typed: string): string {
  if (typed.length <= MAX_NAME_LENGTH) return parseName(typed);
  throw new Refusal('invalid', msg('credential_name_long', { most: MAX_NAME_LENGTH }));
}
