import { Module } from '@nestjs/common';
import { Credentials } from '../auth/credentials';
import { Members } from './members';
import { MembersController } from './members.controller';
import { PasswordCheck } from './password-check';
import { SessionController } from './session.controller';
import { TokensController } from './tokens.controller';
import { Users } from './users';
import { UsersController } from './users.controller';

@Module({
  controllers: [MembersController, SessionController, TokensController, UsersController],
  providers: [Credentials, Members, PasswordCheck, Users],
  exports: [Credentials],
})
export class AccountsModule {}
