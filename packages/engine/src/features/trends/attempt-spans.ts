// Fragments over the attempt `a`.

/** When its instance last joined the queue. A wait for upstreams, for data or for `max_active` comes before that. */
export const QUEUED_AT = `(SELECT at FROM instance_event
  WHERE instance_id = a.instance_id AND state = 'queued' AND at <= a.started_at
    AND cause <> 'sla' ORDER BY id DESC LIMIT 1)`;

/**
 * When an attempt of a workflow's step, or of its root, left its worker. Its `ended_at` is moved on to the end of its
 * children or of its wait, for which it holds no slot.
 */
export const STEP_LEFT_AT = `CASE
  WHEN (SELECT operator FROM step WHERE id = a.instance_id) IN ('wait>', 'require>') THEN a.started_at
  ELSE least(a.ended_at, (
    SELECT min((SELECT min(at) FROM instance_event WHERE instance_id = c.id AND at >= a.started_at AND state = 'queued'))
    FROM instance c WHERE c.parent_id = a.instance_id)) END`;
