import { RECOVERY_ROUTE } from '@daywheel/core/api/accounts';
import { MINUTE } from '@daywheel/core/time/duration';
import type { Queryable } from '@daywheel/engine/database/connection';
import { hashPassword, randomPassword } from './passwords';

const RECOVERY_MINUTES = 60;

// If the user was disabled, the tokens that stopped then must not come back with them.
const RECOVER = `
  WITH first AS (SELECT id, name, disabled FROM account ORDER BY id LIMIT 1),
  ended AS (DELETE FROM credential USING first WHERE account_id = first.id AND (kind = 'session' OR disabled)),
  forgiven AS (DELETE FROM password_guess USING first WHERE name_hash = encode(sha256(convert_to(lower(name), 'UTF8')), 'hex')),
  audited AS (
    INSERT INTO audit_entry (at, "user", address, route, target, status) SELECT $2, name, '', $4, '{}', 200 FROM first
  )
  UPDATE account a SET password_hash = $1, recovers_until = $3, disabled = false, site_admin = true, admin_by_hand = true
  FROM first WHERE a.id = first.id RETURNING a.name`;

/**
 * Lets the first administrator in with a new password, whatever has become of the identity provider. It has no route:
 * it is for whoever can reach the database.
 */
export async function recover(
  db: Queryable,
  now: number,
): Promise<{ user: string; password: string; minutes: number }> {
  const password = randomPassword();
  const [admin] = await db.query<{ name: string }>(RECOVER, [
    await hashPassword(password),
    now,
    now + RECOVERY_MINUTES * MINUTE,
    RECOVERY_ROUTE,
  ]);
  return { user: admin!.name, password, minutes: RECOVERY_MINUTES };
}
