import { Module } from '@nestjs/common';
import { EnvironmentsController } from './environments.controller';
import { ProjectChangesController } from './project-changes.controller';
import { ProjectsController } from './projects.controller';

@Module({ controllers: [ProjectChangesController, EnvironmentsController, ProjectsController] })
export class ProjectsModule {}
