import { checkLinks, type Folder } from '@daywheel/core/preview/links';
import { type PreviewSlot, previewSlots } from '@daywheel/core/preview/slots';
import { Refusal } from '@daywheel/core/refusal';
import { DAY } from '@daywheel/core/time/duration';
import { machineZone, parseTime, parseZone } from '@daywheel/core/time/zone';
import { readValidProject, refuseProblems } from '@daywheel/workflow/valid-project';
import { reportNotes } from '../report-failure';
import { settings } from '../settings';
import { readFolder } from './read-folder';

export interface LocalFlags {
  project: string;
  timezone?: string;
}

/** Makes every check that needs no server, and prints the notes. */
export function checkFolder(path: string, flags: LocalFlags): Folder {
  const { files, notes: leftOut } = readFolder(path, settings.dataDir.read(flags));
  reportNotes(leftOut);
  const { tasks, notes } = readValidProject(files);
  const defaultZone = flags.timezone === undefined ? machineZone() : parseZone(flags.timezone);
  const folder = { tasks, defaultZone, project: flags.project };
  const links = checkLinks(folder, Date.now());
  reportNotes([...notes, ...links.notes]);
  refuseProblems(links.problems);
  return folder;
}

/** A time without an offset is read in the tasks' zone, or in the project's if they have several. */
export function previewFolder(
  path: string,
  flags: LocalFlags & { from?: string; to?: string },
): PreviewSlot[] {
  const folder = checkFolder(path, flags);
  const zones = new Set(folder.tasks.map(({ definition }) => definition.timezone ?? folder.defaultZone));
  const zone = zones.size === 1 ? [...zones][0]! : folder.defaultZone;
  const from = flags.from === undefined ? Date.now() : parseTime(flags.from, zone);
  const to = flags.to === undefined ? from + DAY : parseTime(flags.to, zone);
  if (to < from) throw new Refusal('invalid', '--to is earlier than --from.');
  return previewSlots(folder, from, to);
}
