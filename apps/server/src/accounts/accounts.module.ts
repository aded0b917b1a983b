import { Module } from '@nestjs/common';
import { Credentials } from './credentials';
import { MembersController } from './members.controller';
import { PasswordCheck } from './password-check';
import { SessionController } from './session.controller';
import { TokensController } from './tokens.controller';
import { Users } from './users';
import { UsersController } from './users.controller';

@Module({
  controllers: [MembersController, SessionController, TokensController, UsersController],
  providers: [Credentials, PasswordCheck, Users],
  exports: [Credentials],
})
export class AccountsModule {}
