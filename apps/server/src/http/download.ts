import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';
import { create as contentDisposition } from 'content-disposition';

/** Text for the browser to save. It is produced only as fast as the client reads it. */
export function download(
  content: AsyncIterable<string> | Iterable<string>,
  type: string,
  fileName: string,
): StreamableFile {
  return new StreamableFile(Readable.from(content, { objectMode: false }), {
    type: `${type}; charset=utf-8`,
    disposition: contentDisposition(fileName),
  });
}
