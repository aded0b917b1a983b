import type { Token } from '@daywheel/core/api/accounts';
import { formatOptionalTime, formatTime } from '@daywheel/core/time/zone';
import type { Credential } from '@daywheel/engine/database/entities/credential';

export type TokenRow = Omit<Credential, 'accountId' | 'kind' | 'hash'>;

export function toToken({ id, name, createdAt, expiresAt, lastUsedAt, issuedBy }: TokenRow): Token {
  return {
    id,
    name,
    createdAt: formatTime(createdAt, 'UTC'),
    expiresAt: formatOptionalTime(expiresAt, 'UTC'),
    lastUsedAt: formatOptionalTime(lastUsedAt, 'UTC'),
    issuedBy,
  };
}
