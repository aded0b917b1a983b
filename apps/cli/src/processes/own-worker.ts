import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { msg } from '@daywheel/core/messages/message';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import { say, t } from '../language';
import { argumentsOf, type Flags } from '../setting';
import { OF_WORKER, settings } from '../settings';
import { OWN_WORKER, type ParentOrder, type Lifetime } from './lifetime';

const RESTART_DELAY = 1000;

/** What the worker tells `daywheel start`: that it is ready, with any limitation, or why it is not. */
export type WorkerNews = { limitation?: string } | { refusal: string };

/** The worker gets no credential of the server's, and no setting that would lead it to another server. */
function environmentForWorker(): NodeJS.ProcessEnv {
  const own = [...OF_WORKER, settings.logLevel].map(({ variable }) => variable);
  const others = Object.values(settings)
    .map(({ variable }) => variable)
    .filter((variable) => !own.includes(variable));
  const isWithheld = (name: string): boolean => others.includes(name) || /^(PG|AWS_)/.test(name);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !isWithheld(name)));
}

/** The worker of `daywheel start`, in a process of its own, so that nothing the server does can cost an attempt. */
export class OwnWorker {
  /** Resolves with any limitation, once the first worker has joined the server. */
  readonly ready: Promise<string | undefined>;
  private child: ChildProcess;
  private exited!: Promise<unknown>;
  private isStopping = false;

  constructor(
    private readonly dataDir: string,
    private readonly flags: Flags,
  ) {
    this.child = this.launch();
    const news = once(this.child, 'message') as Promise<[WorkerNews]>;
    this.ready = Promise.race([news, this.exited.then(() => [])]).then(([first]) => {
      if (first && !('refusal' in first)) return first.limitation;
      throw new Refusal('conflict', first ? parseMessage(first.refusal) : msg('worker_did_not_start'));
    });
    this.ready.then(
      () => this.supervise(),
      () => {},
    );
  }

  /** Lets its attempts end, unless the user hurries. */
  async stop({ hurried }: Lifetime): Promise<void> {
    this.isStopping = true;
    this.order('stop');
    void hurried.then(() => this.order('hurry'));
    await this.exited;
  }

  private order(word: ParentOrder): void {
    this.child.send(word, () => {});
  }

  private launch(): ChildProcess {
    const given = argumentsOf(this.flags, [...OF_WORKER, settings.logLevel]);
    const child = fork(process.argv[1]!, ['worker', '--data-dir', this.dataDir, ...given], {
      env: { ...environmentForWorker(), [OWN_WORKER]: '1' },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.exited = once(child, 'close');
    return child;
  }

  private async supervise(): Promise<void> {
    for (;;) {
      await this.exited;
      // A signal to the whole process group may end an idle worker before this process has seen it.
      await delay(RESTART_DELAY, undefined, { ref: false });
      if (this.isStopping) return;
      console.error(t('store_restarted', { name: msg('the_worker') }));
      this.child = this.launch().once('message', (news: WorkerNews) => {
        if (!('refusal' in news)) return;
        console.error(say(parseMessage(news.refusal)));
        this.order('stop');
      });
    }
  }
}
