import type { ChangeKinds } from '../runtime/changes/kind';

/** Every kind of change, by the name that is stored with it. */
export const CHANGE_KINDS: ChangeKinds = {
  instance_operation: async () => (await import('./operations/on-instances')).instanceOperation,
  task_operation: async () => (await import('./operations/on-tasks')).taskOperation,
  run_group_operation: async () => (await import('./operations/on-run-group')).runGroupOperation,
  revival: async () => (await import('./operations/after-signal')).revival,
  publish: async () => (await import('./publishing/publish')).publishChange,
  push: async () => (await import('./projects/push')).pushChange,
  schedules: async () => (await import('./projects/switch-schedules')).schedulesChange,
  promote: async () => (await import('./approvals/promote')).promoteChange,
  approve: async () => (await import('./approvals/approve')).approveChange,
  pull: async () => (await import('./projects/pull')).pull,
  version_comparison: async () => (await import('./publishing/compare-versions')).versionComparison,
  backfill: async () => (await import('./backfill/start')).backfillChange,
  backfill_operation: async () => (await import('./backfill/control')).backfillOperation,
  project_archive: async () => (await import('./archive/archive')).archiveChange,
  project_restore: async () => (await import('./archive/restore')).restoreChange,
  project_delete: async () => (await import('./archive/delete')).deleteChange,
  project_rename: async () => (await import('./archive/rename')).renameChange,
  calendar: async () => (await import('./calendars/change')).calendarChange,
};
