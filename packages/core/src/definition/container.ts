import type { z } from 'zod';
import { formatByteSize, parseByteSize } from '../byte-size';
import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import { decimal, settings, spelt, text } from './fields';

const LONGEST_IMAGE = 500;
/** A container needs a few megabytes to start at all. */
const MEMORY = { least: 16 * 2 ** 20, most: 2 ** 46 };
const CPUS = { min: 0.01, max: 1024 };

const REGISTRY = String.raw`[A-Za-z\d][A-Za-z\d.-]*(?::\d+)?`;
const PART = String.raw`[a-z\d]+(?:(?:\.|__?|-+)[a-z\d]+)*`;
const IMAGE = new RegExp(
  String.raw`^(?:${REGISTRY}/)?${PART}(?:/${PART})*(?::\w[\w.-]{0,127})?(?:@sha256:[a-f\d]{64})?$`,
);
/** Podman would read these from the worker's own disk, though `dir:x` has the form of a name and a tag. */
const LOCAL_TRANSPORT =
  /^(containers-storage|dir|docker-archive|docker-daemon|oci|oci-archive|ostree|sif|tarball):/;

/** Accepts only the name of an image in a registry. */
export function parseImage(typed: string): string {
  const image = typed.trim();
  if (IMAGE.test(image) && !LOCAL_TRANSPORT.test(image)) return image;
  throw new Refusal('invalid', msg('not_image_name', { text: typed }));
}

function respellMemory(typed: string): string {
  const bytes = parseByteSize(typed);
  if (bytes !== null && bytes >= MEMORY.least && bytes <= MEMORY.most) return formatByteSize(bytes);
  throw new Refusal('invalid', msg('not_memory_size', { text: typed, least: formatByteSize(MEMORY.least) }));
}

const cpus = decimal(CPUS.min, CPUS.max, msg('not_cpu_count', CPUS));

/** The part of a definition's schema that puts the task in a container. */
export const containerSettings = {
  image: text(LONGEST_IMAGE, parseImage)
    .optional()
    .describe('Run a shell or Python task in a container of this image, such as python:3.12'),
  resources: settings({
    memory: spelt(respellMemory).optional().describe("Such as 512MB or 2GB; the worker's limit by default"),
    cpus: cpus.optional().describe("Such as 0.5 or 2; all of the worker's by default"),
  })
    .optional()
    .describe('The most that its container may use'),
};

export type ContainerSettings = z.output<z.ZodObject<typeof containerSettings>>;
