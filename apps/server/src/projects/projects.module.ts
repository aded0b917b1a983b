import { Module } from '@nestjs/common';
import { EnvironmentsController } from './environments.controller';
import { ProjectsController } from './projects.controller';

@Module({ controllers: [EnvironmentsController, ProjectsController] })
export class ProjectsModule {}
