import type { Page } from '@daywheel/core/api/fields';
import type {
  VariableChange,
  VariableOutcome,
  VariableRemoval,
  VariableView,
} from '@daywheel/core/api/variables';
import { formatTime } from '@daywheel/core/time/zone';
import { removeVariable, setVariable } from '@daywheel/engine/features/projects/variables/change';
import { variableChanges } from '@daywheel/engine/features/projects/variables/history';
import { listVariables } from '@daywheel/engine/lifecycle/reads/variables';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../http/endpoint';
import { toPage } from '../http/paging';

const LIST = 'GET /projects/:project/variables';
const SET = 'PUT /projects/:project/variables/:variable';
const REMOVE = 'DELETE /projects/:project/variables/:variable';
const HISTORY = 'GET /projects/:project/variable-history';

@Controller()
export class VariablesController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(LIST)
  async list({ project }: Call<typeof LIST>): Promise<VariableView[]> {
    const variables = await listVariables(this.engine, project.id);
    return variables.map((one) => ({ ...one, updatedAt: formatTime(one.updatedAt, project.timezone) }));
  }

  @Endpoint(SET)
  set({ project, params, body, actor }: Call<typeof SET>): Promise<VariableOutcome> {
    return setVariable(this.engine, { projectId: project.id, name: params.variable, actor }, body.value);
  }

  @Endpoint(REMOVE)
  remove({ project, params, body, actor }: Call<typeof REMOVE>): Promise<VariableRemoval> {
    return removeVariable(this.engine, {
      ...body,
      projectId: project.id,
      name: params.variable,
      actor,
    });
  }

  @Endpoint(HISTORY)
  async history({ project, query }: Call<typeof HISTORY>): Promise<Page<VariableChange>> {
    return toPage(
      await variableChanges(this.engine, project.id, { ...query, limit: query.limit + 1 }),
      query.limit,
      (change) => ({ ...change, at: formatTime(change.at, project.timezone) }),
      ({ id }) => id,
    );
  }
}
