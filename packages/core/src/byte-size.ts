const MB = 2 ** 20;
const GB = 2 ** 30;

/** Reads a size such as 512MB, 2g or 1.5Gi as bytes. Null if it is none. */
export function parseByteSize(text: string): number | null {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?([mg])i?b?$/i.exec(text.trim()) ?? [];
  return Number(count) > 0 ? Number(count) * (unit.toLowerCase() === 'g' ? GB : MB) : null;
}

/** To the nearest megabyte. */
export function formatByteSize(bytes: number): string {
  const megabytes = Math.round(bytes / MB);
  return megabytes % 1024 === 0 ? `${megabytes / 1024}GB` : `${megabytes}MB`;
}
