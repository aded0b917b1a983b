import { Module } from '@nestjs/common';
import { Credentials } from '../auth/credentials';
import { Identities } from '../people/identities';
import { Renewals } from '../people/renewals';
import { Groups } from './groups';
import { GroupsController } from './groups.controller';
import { Leavers } from './leavers';
import { Members } from './members';
import { MembersController } from './members.controller';
import { PasswordCheck } from './password-check';
import { ServiceAccounts } from './service-accounts';
import { ServiceAccountsController } from './service-accounts.controller';
import { SessionController } from './session.controller';
import { SignOn } from './sign-on';
import { SignOnController } from './sign-on.controller';
import { TokensController } from './tokens.controller';
import { Users } from './users';
import { UsersController } from './users.controller';

@Module({
  controllers: [
    GroupsController,
    MembersController,
    ServiceAccountsController,
    SessionController,
    SignOnController,
    TokensController,
    UsersController,
  ],
  providers: [
    Credentials,
    Groups,
    Identities,
    Leavers,
    Members,
    PasswordCheck,
    Renewals,
    ServiceAccounts,
    SignOn,
    Users,
  ],
  exports: [Credentials],
})
export class AccountsModule {}
