import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- What the due time of a running instance stands for. In the other states, it is when to look at the instance again.
CREATE TYPE instance_timer AS ENUM ('timeout', 'sleep', 'poll');
ALTER TABLE instance ADD timer instance_timer;

UPDATE instance i SET timer = CASE
    WHEN parent_id IS NULL THEN 'timeout'
    WHEN EXISTS (SELECT FROM step WHERE id = i.id AND awaits IS NOT NULL) THEN 'poll'
    ELSE 'sleep' END::instance_timer
WHERE state = 'running' AND due_at IS NOT NULL;

ALTER TABLE instance ADD CONSTRAINT instance_timer_named
  CHECK ((timer IS NOT NULL) = (state = 'running' AND due_at IS NOT NULL));
`;

export class Timers1798900000700 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
