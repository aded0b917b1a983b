import { createContext, Script } from 'node:vm';

import { digitsOf } from '@daywheel/core/exact-number';
import { MAX_EXPRESSION_BYTES, MAX_EXPRESSION_TIME } from '@daywheel/core/limits';
import { type Message, msg, verbatim } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { offsetFormat, readOffset } from '@daywheel/core/time/offsets';
import variant from '@jitl/quickjs-singlefile-cjs-release-sync';
import momentSource from 'moment/min/moment.min.js';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSWASMModule,
  Scope,
} from 'quickjs-emscripten-core';

import type { Config } from '../config';
import { PRELUDE } from './prelude';

// Node's type definitions leave it out.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object };

const PAGE_BYTES = 65_536;
const INITIAL_PAGES = 256;
const STACK_BYTES = 128 * 1024;

/**
 * After an evaluation that took longer than this, the process pauses as long again to serve its leases and
 * requests.
 */
const SHORT_TURN_MS = 100;

// The process has one QuickJS, and steps take turns in it.
let quickJs: Promise<QuickJSWASMModule> | null = null;
let lastTurn: Promise<unknown> = Promise.resolve();

function startQuickJs(): Promise<QuickJSWASMModule> {
  const wasmMemory = new WebAssembly.Memory({
    initial: INITIAL_PAGES,
    maximum: MAX_EXPRESSION_BYTES / PAGE_BYTES,
  });
  return newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
}

// node:vm is used only for its timeout. Unlike QuickJS's own interrupt, that also stops a built-in such as indexOf.
const stopwatch = { script: new Script('work()'), context: createContext() };

function runFor(timeout: number, work: () => string): string {
  stopwatch.context.work = work;
  return String(
    stopwatch.script.runInContext(stopwatch.context, { timeout: Math.max(1, Math.ceil(timeout)) }),
  );
}

/** JavaScript for one step: no I/O, nothing left over from other steps, and limits on time and memory. */
export class Sandbox {
  private spent = 0;
  private isBroken = false;

  private constructor(
    private readonly context: QuickJSContext,
    private readonly evaluator: QuickJSHandle,
    private readonly endTurn: () => void,
  ) {}

  /** Waits for its turn, which lasts until `close`. */
  static async open(timezone: string): Promise<Sandbox> {
    const before = lastTurn;
    let endTurn = (): void => {};
    lastTurn = new Promise<void>((resolve) => (endTurn = resolve));
    try {
      await before;
      const context = (await (quickJs ??= startQuickJs())).newContext();
      context.runtime.setMaxStackSize(STACK_BYTES);
      return new Sandbox(context, runPrelude(context, timezone), endTurn);
    } catch (error) {
      quickJs = null;
      endTurn();
      throw error;
    }
  }

  /** `written` is what an error quotes. */
  evaluate(expression: string, variables: Config, written = expression): string {
    const timeLeft = MAX_EXPRESSION_TIME - this.spent;
    const startedAt = performance.now();
    try {
      return runFor(timeLeft, () =>
        call(this.context, this.evaluator, [expression, JSON.stringify(variables, forJavaScript)]),
      );
    } catch (error) {
      // It may have been stopped anywhere, or have filled its memory.
      this.isBroken = true;
      const isLate = (error as NodeJS.ErrnoException | null)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      const cause = isLate
        ? msg('expressions_too_slow', { seconds: MAX_EXPRESSION_TIME / 1000 })
        : causeOf(error);
      throw new Refusal('invalid', msg('cannot_evaluate', { expression: written.slice(0, 200), cause }));
    } finally {
      this.spent += performance.now() - startedAt;
    }
  }

  close(): void {
    if (this.spent > SHORT_TURN_MS) setTimeout(this.endTurn, this.spent);
    else setImmediate(this.endTurn);
    if (this.isBroken) {
      quickJs = null;
    } else {
      this.evaluator.dispose();
      this.context.dispose();
    }
  }
}

function runPrelude(context: QuickJSContext, timezone: string): QuickJSHandle {
  // The timeout can stop a host function midway, so this must not use the shared cache of offsets.
  const format = offsetFormat(timezone);
  return Scope.withScope((scope) => {
    const offset = context.newFunction('offsetAt', (handle) => {
      const time = context.getNumber(handle);
      return context.newNumber(Number.isNaN(time) ? 0 : readOffset(format, time));
    });
    const source = context.newFunction('momentSource', () => context.newString(momentSource));
    const prelude = scope.manage(context.unwrapResult(context.evalCode(PRELUDE)));
    const hosts = [scope.manage(offset), scope.manage(source)];
    return context.unwrapResult(context.callFunction(prelude, context.undefined, hosts));
  });
}

function call(context: QuickJSContext, evaluate: QuickJSHandle, texts: string[]): string {
  return Scope.withScope((scope) => {
    const handles = texts.map((text) => scope.manage(context.newString(text)));
    const result = context.unwrapResult(context.callFunction(evaluate, context.undefined, handles));
    return context.getString(scope.manage(result));
  });
}

/** Expressions compute with numbers. An id that is too long for one is text, so that it keeps its digits. */
function forJavaScript(_key: string, value: unknown): unknown {
  const digits = digitsOf(value);
  if (digits === undefined) return value;
  return Math.abs(Number(digits)) <= Number.MAX_SAFE_INTEGER ? Number(digits) : digits;
}

function causeOf(error: unknown): Message {
  const message = error instanceof Error ? error.message : String(error);
  // With no memory left for an error object, QuickJS throws null.
  const isFull = ['out of memory', 'null', ''].includes(message);
  return isFull
    ? msg('expressions_out_of_memory', { mebibytes: MAX_EXPRESSION_BYTES / 2 ** 20 })
    : verbatim(message.slice(0, 500));
}
