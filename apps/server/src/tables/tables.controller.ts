import { searchCode } from '@daywheel/engine/features/code-search/search';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { findTask } from '../tasks/find-task';
import { findTable } from './find-table';
import { readLineage, readTableGraph } from './lineage';
import { readTableDetail } from './table-detail';
import { listTables, readTaskTables, searchTables } from './table-list';
import type { StoredTable } from './table-refs';

const LIST = 'GET /projects/:project/tables';
const SHOW = 'GET /projects/:project/tables/:table';
const LINEAGE = 'GET /projects/:project/tables/:table/lineage';
const GRAPH = 'GET /projects/:project/tables/:table/graph';
const OF_TASK = 'GET /projects/:project/tasks/:task/tables';
const SEARCH = 'GET /table-search';
const SEARCH_CODE = 'GET /code-search';

@Controller()
export class TablesController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(LIST)
  list({ actor, project, query }: Call<typeof LIST>): Answer<typeof LIST> {
    return listTables(this.engine, actor, project, query);
  }

  @Endpoint(SHOW)
  async show(call: Call<typeof SHOW>): Answer<typeof SHOW> {
    return readTableDetail(this.engine, call.actor, call.project, await this.find(call));
  }

  @Endpoint(LINEAGE)
  async lineage(call: Call<typeof LINEAGE>): Answer<typeof LINEAGE> {
    return readLineage(this.engine, call.actor, await this.find(call), call.query.depth);
  }

  @Endpoint(GRAPH)
  async graph(call: Call<typeof GRAPH>): Answer<typeof GRAPH> {
    return readTableGraph(this.engine, call.actor, call.project, await this.find(call), call.query.depth);
  }

  @Endpoint(OF_TASK)
  async ofTask({ actor, project, params }: Call<typeof OF_TASK>): Answer<typeof OF_TASK> {
    return readTaskTables(this.engine, actor, await findTask(this.engine, project, params.task));
  }

  @Endpoint(SEARCH)
  search({ actor, query }: Call<typeof SEARCH>): Answer<typeof SEARCH> {
    return searchTables(this.engine, actor, query);
  }

  @Endpoint(SEARCH_CODE)
  searchCode({ actor, query }: Call<typeof SEARCH_CODE>): Answer<typeof SEARCH_CODE> {
    return searchCode(this.engine, actor.projectIds, query);
  }

  private find({ actor, project, params, query }: Call<typeof SHOW>): Promise<StoredTable> {
    return findTable(this.engine, actor, project, params.table, query.database);
  }
}
