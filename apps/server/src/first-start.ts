import { MIN_PASSWORD_LENGTH } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { machineZone } from '@daywheel/core/time/zone';
import { Account } from '@daywheel/engine/database/entities/account';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { hashPassword, randomPassword } from './accounts/passwords';

/**
 * Gives a new database its project and its administrator. Of several servers that start at once,
 * the one whose administrator is stored gets the password back.
 */
export async function prepareFirstStart(engine: Engine, password = randomPassword()): Promise<string | null> {
  if (await engine.orm.manager.exists(Account)) return null;
  if (password.length < MIN_PASSWORD_LENGTH) {
    throw new Refusal('invalid', msg('admin_password_short', { least: MIN_PASSWORD_LENGTH }));
  }
  const created = await engine.query(
    `WITH first_project AS (
       INSERT INTO project (name, timezone, created_at) VALUES ('default', $1, $2) ON CONFLICT DO NOTHING
     )
     INSERT INTO account (name, password_hash, site_admin, admin_by_hand, created_at) VALUES ('admin', $3, true, true, $2)
     ON CONFLICT DO NOTHING RETURNING id`,
    [machineZone(), engine.clock.now(), await hashPassword(password)],
  );
  return created.length > 0 ? password : null;
}
