export type BodyFormat = 'json' | 'form' | 'multipart';

/** How a map is written as the body of a request that has this content type. */
export function bodyFormatOf(contentType: string): BodyFormat {
  const type = contentType.split(';')[0]!.trim().toLowerCase();
  if (type === 'application/x-www-form-urlencoded') return 'form';
  return type === 'multipart/form-data' ? 'multipart' : 'json';
}

/** Empty if the headers have none. */
export function contentTypeIn(headers: Record<string, string | string[]> = {}): string {
  return String(Object.entries(headers).find(([name]) => name.toLowerCase() === 'content-type')?.[1] ?? '');
}
