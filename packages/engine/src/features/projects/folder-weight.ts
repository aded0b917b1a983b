import type { ProjectFile } from '@daywheel/core/definition/project-files';
import { IN_PLACE_ITEMS } from '../../runtime/changes/snapshot';

/** So many bytes take as long as one instance: of task files and workflows to parse, and of other files to store. */
const PARSED_BYTES = 50;
export const STORED_BYTES = 1000;

/** A short file with a YAML anchor may stand for a very long one. */
export function weightOf(files: Iterable<[path: string, file: Pick<ProjectFile, 'content'>]>): number {
  let weight = 0;
  for (const [path, { content }] of files) {
    const isParsed = /\.(ya?ml|dig)$/i.test(path);
    weight += 1 + content.length / (isParsed ? PARSED_BYTES : STORED_BYTES);
    if (weight > IN_PLACE_ITEMS) break;
    if (isParsed && /[\s[{,]&[^\s&>]/.test(Buffer.from(content).toString())) weight += IN_PLACE_ITEMS;
  }
  return weight;
}
