import { Module } from '@nestjs/common';
import { ConnectionsController } from './connections.controller';
import { SecretsController } from './secrets.controller';

@Module({ controllers: [SecretsController, ConnectionsController] })
export class CredentialsModule {}
