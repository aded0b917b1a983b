import { ApiError } from '@daywheel/core/api/client';
import { settingAt } from '@daywheel/core/definition/problems';
import type { FormInstance } from 'antd';

/**
 * Shows each problem of a refused request under its field. Throws the error on if some of it belongs to no field.
 * A request nests its values as it likes, so a field is known by the last name in its path.
 */
export function showAtFields(form: FormInstance, error: unknown): void {
  const problems = error instanceof ApiError ? error.problems : [];
  const fields = form.getFieldsError();
  const refused = problems.flatMap(({ path = [], message }) => {
    const key = path.findLast((each) => typeof each === 'string');
    const field = fields.find(({ name }) => name.at(-1) === key);
    return field
      ? {
          name: field.name,
          errors: [message.replace(`${settingAt(path)}: `, '').replace(`${settingAt(path)}：`, '')],
        }
      : [];
  });
  if (refused.length === 0 || refused.length < problems.length) throw error;
  form.setFields(refused);
}

/** Clears the server's errors. A field without rules of its own would otherwise show them for ever. */
export function clearFields(form: FormInstance, changed: object): void {
  const fields = form.getFieldsError().filter(({ name }) => Object.hasOwn(changed, name[0]!));
  form.setFields(fields.map(({ name }) => ({ name, errors: [] })));
}
