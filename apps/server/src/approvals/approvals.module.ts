import { Module } from '@nestjs/common';
import { PromoteController } from './promote.controller';
import { RequestsController } from './requests.controller';

@Module({ controllers: [PromoteController, RequestsController] })
export class ApprovalsModule {}
