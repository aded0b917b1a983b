import type { Queryable } from '../../database/connection';

/** Whether a second person approves each publish of the project with this id. */
export const needsApproval = (projectId: string): string =>
  `EXISTS (SELECT FROM approval_rule WHERE project_id = ${projectId})`;

export async function requiresApproval(db: Queryable, projectId: number): Promise<boolean> {
  return (await db.query('SELECT FROM approval_rule WHERE project_id = $1', [projectId])).length > 0;
}
