import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { AuditLog } from './audit-log';

@Controller()
export class AuditController {
  constructor(private readonly log: AuditLog) {}

  @Endpoint('GET /audit')
  readAll({ query }: Call<'GET /audit'>): Answer<'GET /audit'> {
    return this.log.read(query);
  }

  @Endpoint('GET /projects/:project/audit')
  readProject({
    query,
    project,
  }: Call<'GET /projects/:project/audit'>): Answer<'GET /projects/:project/audit'> {
    return this.log.read(query, project);
  }
}
