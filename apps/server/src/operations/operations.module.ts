import { Module } from '@nestjs/common';
import { ChangesController } from './changes.controller';
import { DiagnosisController } from './diagnosis.controller';
import { OperationsController } from './operations.controller';
import { PoolsController } from './pools.controller';
import { RunGroupsController } from './run-groups.controller';
import { SelectionsController } from './selections.controller';
import { SignalsController } from './signals.controller';
import { WorkersController } from './workers.controller';

@Module({
  controllers: [
    ChangesController,
    DiagnosisController,
    OperationsController,
    PoolsController,
    RunGroupsController,
    SelectionsController,
    SignalsController,
    WorkersController,
  ],
})
export class OperationsModule {}
