/** Of the project `p`. It changes with each publish, each pushed folder, and each task that goes offline or comes back. */
export const PUBLISHED_STAMP = `((SELECT coalesce(sum(hashint8extended(version_id, 0)), 0) FROM task WHERE project_id = p.id AND state IN ('scheduling', 'paused'))
  + (SELECT coalesce(sum(hashtextextended(folder_hash || task_ids::text, 0)), 0) FROM pushed_folder WHERE project_id = p.id))::text`;
