/**
 * The functions that put SQL together at run time, each with a sample that takes its place while the query around it
 * is checked. The engine's `filters.test.ts` runs what they really write.
 */
export const RUN_TIME_FRAGMENTS = new Map([
  ['Parameters.add', 'NULL'],
  ['sortSql', 'i.project_id = 0'],
  ['instanceFilterSql', 'i.project_id = 0'],
  ['taskFilterSql', 't.version_id = v.id'],
  ['Search.sql', 'SELECT plan_date AS date, plan_time AS "planTime", id FROM instance'],
  [
    'Search.progressSql',
    `SELECT id, plan_time AS "planTime", version_id AS "versionId", state, started_at AS "startedAt",
      ended_at AS "endedAt", sla_missed AS "slaMissed" FROM instance`,
  ],
]);

/** Files whose SQL is not written for the migrated schema. */
export const OTHER_SCHEMAS = [
  // Tasks' SQL, for users' own databases.
  'apps/worker/src/sql/',
  // The check runs every migration before it begins.
  '/database/sql-migration.ts',
  '/database/migrations/',
];
