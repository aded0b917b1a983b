import { Module } from '@nestjs/common';
import { DiagnosisController } from './diagnosis.controller';
import { OperationsController } from './operations.controller';
import { PoolsController } from './pools.controller';

@Module({ controllers: [DiagnosisController, OperationsController, PoolsController] })
export class OperationsModule {}
