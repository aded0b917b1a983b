import { type Area, withParams } from '../entry';

export const environments = {
  environment_name_invalid: withParams(
    (p: { name: string }) =>
      `"${p.name}" cannot name an environment. Use up to 32 lower-case letters, digits, "-" and "_", starting with a letter.`,
    (p) => `“${p.name}” 不能用作环境名。请使用至多 32 个小写字母、数字、“-” 和 “_”，并以字母开头。`,
  ),
  project_not_in_environment: withParams(
    (p: { name: string; environment: string }) =>
      `There is no project named "${p.name}" in the environment ${p.environment}.`,
    (p) => `环境 ${p.environment} 中没有名为 “${p.name}” 的项目。`,
  ),
  found_in_environments: withParams(
    (p: { environments: string[] }) =>
      `It is in ${p.environments.join(', ')}. Choose the environment with --env, or with ?env= in the API.`,
    (p) => `它位于 ${p.environments.join('、')}。请用 --env 选择环境，在 API 中则用 ?env=。`,
  ),
} satisfies Area;
