// `${connection:warehouse.url}` is filled in as a secret is, under the name `connection:warehouse.url`.
// No stored secret has a colon in its name.

export const CONNECTION_PARTS = [
  'url',
  'host',
  'port',
  'user',
  'password',
  'database',
  'catalog',
  'schema',
] as const;
export type ConnectionPart = (typeof CONNECTION_PARTS)[number];

/** Bash's `${connection:-x}` and `${connection:0:3}` are not such a name. */
export const CONNECTION_PART = String.raw`connection:[\w\x80-\uffff][^\s{}:]{0,200}\.(?:${CONNECTION_PARTS.join('|')})`;

const WHOLE = new RegExp(`^${CONNECTION_PART}$`);

/** Nothing for the name of an ordinary secret. */
export function connectionPartOf(secret: string): { connection: string; part: ConnectionPart } | undefined {
  if (!WHOLE.test(secret)) return undefined;
  const dot = secret.lastIndexOf('.');
  return {
    connection: secret.slice('connection:'.length, dot),
    part: secret.slice(dot + 1) as ConnectionPart,
  };
}

/** How a task's text refers to the secret of this name. */
export const referenceTo = (secret: string): string =>
  WHOLE.test(secret) ? `\${${secret}}` : `\${secret:${secret}}`;
