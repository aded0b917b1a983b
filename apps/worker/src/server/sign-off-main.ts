// The watchdog runs this once it has killed a dead worker's processes, so that their attempts can be rerun at once.
import { MINUTE } from '@daywheel/core/time/duration';
import { type ServerAccess, ServerLink } from './link';
import { signOff } from './presence';

export interface SignOffOrder {
  servers: ServerAccess;
  key: string;
  path: string;
}

const order = JSON.parse(process.env.DAYWHEEL_SIGN_OFF!) as SignOffOrder;
const ignore = (): void => {};
const link = new ServerLink({ servers: order.servers, log: { info: ignore, warn: ignore } });
// If no server answers in time, the worker's successor or the end of its lease settles the matter.
void signOff(link, order, AbortSignal.timeout(MINUTE))
  .catch(ignore)
  .then(() => link.close());
