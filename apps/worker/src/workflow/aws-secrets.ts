export type AwsSecrets = Partial<Record<string, string>>;

/** As in Digdag, `aws.s3.NAME` wins over `aws.NAME`. A pasted key often ends in a line break. */
export function s3Secret(secrets: AwsSecrets, name: string): string | undefined {
  return (secrets[`s3.${name}`] ?? secrets[name])?.trim();
}
