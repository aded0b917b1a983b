/** The `charset` of a Content-Type header. */
export function charsetOf(contentType: string | string[] | undefined): string | undefined {
  return /;\s*charset\s*=\s*["']?([\w.:-]+)/i.exec(String(contentType))?.[1];
}
