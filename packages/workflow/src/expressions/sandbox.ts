import { createContext, Script } from 'node:vm';

import { MAX_EXPRESSION_BYTES, MAX_EXPRESSION_TIME } from '@daywheel/core/limits';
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

interface Tenancy {
  owner: Sandbox;
  context: QuickJSContext;
  evaluate: QuickJSHandle;
}

/** The process has one QuickJS, which holds the context of one step at a time. */
interface Machine {
  quickJs: QuickJSWASMModule;
  tenancy: Tenancy | null;
  broken: boolean;
}

let starting: Promise<Machine> | null = null;

async function startMachine(): Promise<Machine> {
  const wasmMemory = new WebAssembly.Memory({
    initial: INITIAL_PAGES,
    maximum: MAX_EXPRESSION_BYTES / PAGE_BYTES,
  });
  const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
  return { quickJs, tenancy: null, broken: false };
}

// node:vm is only the stopwatch. Unlike QuickJS's own interrupt, it also stops a built-in such as indexOf.
const stopwatch = { script: new Script('work()'), context: createContext() };

function runFor(timeout: number, work: () => string): string {
  stopwatch.context.work = work;
  return String(
    stopwatch.script.runInContext(stopwatch.context, { timeout: Math.max(1, Math.ceil(timeout)) }),
  );
}

/** JavaScript for one step: no I/O, nothing left over from other steps, and limits on time and memory. */
export class Sandbox {
  private machine: Machine | null = null;
  private timeLeft = MAX_EXPRESSION_TIME;

  constructor(private readonly timezone: string) {}

  /** Call before each `evaluate`: another step may have broken the machine since the last. */
  async load(): Promise<void> {
    while (!this.machine || this.machine.broken) this.machine = await (starting ??= startMachine());
  }

  evaluate(expression: string, variables: Config): string {
    const { machine } = this;
    if (!machine) throw new Error('The sandbox is not loaded.');
    const startedAt = performance.now();
    try {
      return runFor(this.timeLeft, () => call(this.moveInto(machine), expression, JSON.stringify(variables)));
    } catch (error) {
      // It may have been stopped anywhere, or have filled its memory.
      machine.broken = true;
      starting = null;
      const isLate = performance.now() - startedAt >= this.timeLeft - 1;
      const cause = isLate
        ? `a step's expressions may run for ${MAX_EXPRESSION_TIME / 1000} s`
        : causeOf(error);
      throw new Refusal('invalid', `Cannot evaluate \${${expression.slice(0, 200)}}: ${cause}.`);
    } finally {
      this.timeLeft -= performance.now() - startedAt;
    }
  }

  private moveInto(machine: Machine): Tenancy {
    if (machine.tenancy?.owner === this) return machine.tenancy;
    machine.tenancy?.evaluate.dispose();
    machine.tenancy?.context.dispose();
    const context = machine.quickJs.newContext();
    context.runtime.setMaxStackSize(STACK_BYTES);
    machine.tenancy = { owner: this, context, evaluate: runPrelude(context, this.timezone) };
    return machine.tenancy;
  }
}

function runPrelude(context: QuickJSContext, timezone: string): QuickJSHandle {
  // The stopwatch can stop a host function midway, so it stays away from the shared cache of offsets.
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

function call({ context, evaluate }: Tenancy, ...texts: string[]): string {
  return Scope.withScope((scope) => {
    const handles = texts.map((text) => scope.manage(context.newString(text)));
    const result = context.unwrapResult(context.callFunction(evaluate, context.undefined, handles));
    return context.getString(scope.manage(result));
  });
}

function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // With no memory left for an error object, QuickJS throws null.
  const isFull = ['out of memory', 'null', ''].includes(message);
  return isFull
    ? `expressions may use ${MAX_EXPRESSION_BYTES / 2 ** 20} MiB of memory`
    : message.slice(0, 500);
}
