// The tasks that one `for_each` or one dbt project gives are a family, which the console shows as one row and one node.

const BETWEEN = ': ';

/** Such as `etl/jobs.yaml: ods_${table}`. */
export const familyKey = (file: string, name: string): string => file + BETWEEN + name;

/** The task file, and the tasks' name as it is written there. */
export function familyParts(key: string): { file: string; name: string } {
  const at = key.lastIndexOf(BETWEEN);
  return at < 0 ? { file: '', name: key } : { file: key.slice(0, at), name: key.slice(at + BETWEEN.length) };
}
