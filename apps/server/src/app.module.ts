import { Engine } from '@daywheel/engine/runtime/engine';
import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { AccountsModule } from './accounts/accounts.module';
import { AlertsModule } from './alerts/alerts.module';
import { ApprovalsModule } from './approvals/approvals.module';
import { AuditModule } from './audit/audit.module';
import { BackfillsModule } from './backfills/backfills.module';
import { CalendarsModule } from './calendars/calendars.module';
import { CredentialsModule } from './credentials/credentials.module';
import { DaysModule } from './days/days.module';
import { DocsModule } from './docs/docs.module';
import { EventsModule } from './events/events.module';
import { ForecastModule } from './forecast/forecast.module';
import { HealthModule } from './health/health.module';
import { Gate } from './http/gate';
import { ProblemFilter } from './http/problem.filter';
import { Repeats } from './http/repeats';
import { InstancesModule } from './instances/instances.module';
import { LogsModule } from './logs/logs.module';
import { MetricsModule } from './metrics/metrics.module';
import { OperationsModule } from './operations/operations.module';
import { ProjectsModule } from './projects/projects.module';
import { PublishingModule } from './publishing/publishing.module';
import { ServerSettings } from './settings';
import { TablesModule } from './tables/tables.module';
import { TasksModule } from './tasks/tasks.module';
import { TrendsModule } from './trends/trends.module';
import { VariablesModule } from './projects/variables.module';
import { WorkflowsModule } from './workflows/workflows.module';

@Module({
  imports: [
    AccountsModule,
    AlertsModule,
    ApprovalsModule,
    AuditModule,
    BackfillsModule,
    CalendarsModule,
    CredentialsModule,
    DaysModule,
    DocsModule,
    EventsModule,
    ForecastModule,
    HealthModule,
    InstancesModule,
    LogsModule,
    MetricsModule,
    OperationsModule,
    ProjectsModule,
    PublishingModule,
    TablesModule,
    TasksModule,
    TrendsModule,
    VariablesModule,
    WorkflowsModule,
  ],
  providers: [
    Gate,
    { provide: APP_GUARD, useExisting: Gate },
    // The root module's interceptor runs first, so a repeat never reaches the audit log's.
    { provide: APP_INTERCEPTOR, useClass: Repeats },
    ProblemFilter,
    { provide: APP_FILTER, useExisting: ProblemFilter },
  ],
})
export class AppModule {
  static on(engine: Engine, settings: ServerSettings): DynamicModule {
    const providers = [
      { provide: Engine, useValue: engine },
      { provide: ServerSettings, useValue: settings },
    ];
    return { module: AppModule, global: true, providers, exports: providers };
  }
}
