import { join } from 'node:path';
import { msg } from '@daywheel/core/messages/message';
import type { OptionsOf } from '@daywheel/workflow/operators/table';
import { checkImageIsOwn } from '@daywheel/workflow/unfolding/own-options';
import { Mentions } from '../../files/values/mentions';
import { withDownloads } from '../downloads/with-downloads';
import type { StepResult, StepRun } from '../step-run';
import { environmentFor } from './environment';

export type Docker = OptionsOf<'sh'>['docker'];

/** Where a step's script runs, and with what. */
export interface Surroundings {
  env: Record<string, string>;
  cwd: string;
}

/** Fetched steps may have an image that no file names. */
const dockerMentions = new Mentions(/\bdocker\\?["']?\s*[:=]|:docker\b|\bhttp_call\b/);

/** What `sh>`, `py>` and `rb>` all do around their script. */
export async function runScriptStep(
  run: StepRun,
  docker: Docker,
  runScript: (around: Surroundings) => Promise<StepResult>,
): Promise<StepResult> {
  const { attempt, step } = run;
  if (docker) {
    await checkImageIsOwn(step);
    // Only now is it certain that the step has an image, since an expression or an earlier step may give it.
    if (!attempt.canUseContainers)
      return { waitsFor: msg('worker_with_engine'), lookAgain: { after: 0, needsEngine: true } };
  }
  const inside = (await attempt.useContainer({ image: docker?.image }))?.environment;
  // What a script installs for its own user, as pip does here, comes before the image's.
  const own = inside && { PATH: `${inside.HOME}/.local/bin:${inside.PATH}` };
  const env = { ...own, ...(await environmentFor(run)) };
  // A container cannot see an overlay, and the run's other steps must share its folder.
  const isPlain =
    attempt.isInContainer || (await dockerMentions.areIn(attempt.version, () => attempt.files()));
  const folder = await attempt.runFolder(isPlain);
  return withDownloads(run, folder, () => runScript({ env, cwd: join(folder.path, step.folder) }));
}
