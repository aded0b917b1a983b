import { Module } from '@nestjs/common';
import { DaySummaries } from './day-summaries';
import { DaysController } from './days.controller';

@Module({ controllers: [DaysController], providers: [DaySummaries] })
export class DaysModule {}
