import { idsOf } from '@daywheel/core/ids-of';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { archiveChange } from '@daywheel/engine/features/archive/archive';
import { deleteChange } from '@daywheel/engine/features/archive/delete';
import { environmentsOf, renameChange } from '@daywheel/engine/features/archive/rename';
import { restoreChange } from '@daywheel/engine/features/archive/restore';
import { requestChange } from '@daywheel/engine/runtime/changes/request';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { requireMayDelete } from '../http/who-may-create';

const ARCHIVE = 'POST /projects/:project/archive';
const RESTORE = 'POST /projects/:project/restore';
const DELETE = 'POST /projects/:project/delete';
const RENAME = 'POST /projects/:project/rename';

/** Whoever clears away what they take for a leftover of a rename must not hit the renamed project. */
function requirePresentName(old: string, { name }: { name: string }): void {
  if (old !== name) throw new Refusal('conflict', msg('project_needs_new_name', { old, name }));
}

@Controller()
export class ProjectChangesController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(ARCHIVE)
  archive({ project, params, body, actor }: Call<typeof ARCHIVE>): Answer<typeof ARCHIVE> {
    requirePresentName(params.project, project);
    return requestChange(this.engine, archiveChange, { ...body, projectId: project.id, actor });
  }

  @Endpoint(RESTORE)
  restore({ project, body, actor }: Call<typeof RESTORE>): Answer<typeof RESTORE> {
    return requestChange(this.engine, restoreChange, { ...body, projectId: project.id, actor });
  }

  @Endpoint(DELETE)
  async delete({ project, params, body, actor }: Call<typeof DELETE>): Answer<typeof DELETE> {
    requirePresentName(params.project, project);
    await requireMayDelete(this.engine, actor, project);
    return requestChange(this.engine, deleteChange, { ...body, projectId: project.id, actor });
  }

  @Endpoint(RENAME)
  async rename({ project, body, actor }: Call<typeof RENAME>): Answer<typeof RENAME> {
    const ids = idsOf(await environmentsOf(this.engine, project.name));
    const administered = actor.siteAdmin ? null : ids.filter((id) => actor.hasInAnyEnvironment('admin', id));
    return requestChange(this.engine, renameChange, { ...body, administered, projectId: project.id, actor });
  }
}
