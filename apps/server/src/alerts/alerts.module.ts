import { Module } from '@nestjs/common';
import { AlertsController } from './alerts.controller';
import { ChannelsController } from './channels.controller';

@Module({ controllers: [AlertsController, ChannelsController] })
export class AlertsModule {}
