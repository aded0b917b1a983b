/**
 * Gives `ofAccount`, an expression over the `account` that was the first to publish this instance's code. A later
 * version can hold the same code under another name, as when it follows an output that somebody else has moved.
 */
export const ofAuthor = (instance: string, ofAccount: string): string => `(
  SELECT (SELECT ${ofAccount} FROM account WHERE lower(account.name) = lower(same.created_by)) FROM version own JOIN version same USING (task_id)
  WHERE own.id = ${instance}.version_id AND (same.id = own.id OR same.number < own.number)
    AND same.definition = own.definition AND same.bundle_hash IS NOT DISTINCT FROM own.bundle_hash
  ORDER BY same.number LIMIT 1)`;

/** True if this row of `account` has any role in the project. */
export const hasRoleIn = (account: string, projectId: string): string =>
  `(${account}.site_admin OR EXISTS (SELECT FROM member WHERE account_id = ${account}.id AND project_id = ${projectId} OFFSET 0))`;
