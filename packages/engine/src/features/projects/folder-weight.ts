import type { ProjectFile } from '@daywheel/core/definition/project-files';
import { IN_PLACE_ITEMS } from '../../runtime/changes/snapshot';
import { STORED_BYTES } from '../publishing/bundles';

/** So many bytes take as long as one instance to plan: of task files and workflows, which are parsed. */
const PARSED_BYTES = 50;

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
