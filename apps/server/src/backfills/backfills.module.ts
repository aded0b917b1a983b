import { Module } from '@nestjs/common';
import { BackfillsController } from './backfills.controller';

@Module({ controllers: [BackfillsController] })
export class BackfillsModule {}
