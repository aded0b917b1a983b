import { Module } from '@nestjs/common';
import { Drafts } from './drafts';
import { DraftsController } from './drafts.controller';
import { FolderController } from './folder.controller';
import { RunsController } from './runs.controller';
import { VersionsController } from './versions.controller';

@Module({
  controllers: [DraftsController, FolderController, RunsController, VersionsController],
  providers: [Drafts],
})
export class PublishingModule {}
