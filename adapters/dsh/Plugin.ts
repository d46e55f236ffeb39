/** The running plugin: one Effect runtime for every workspace and agent, and the ways into it. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { Caller, type CallerInfo } from "../../src/calls/Caller.ts"
import { Files, type FilesService } from "../../src/files/Files.ts"
import { homeUnderDsh } from "../../src/store/locations.ts"
import { Settings } from "../../src/store/Settings.ts"
import type { SettingValues } from "../../src/store/settingValues.ts"
import { layer, type Services } from "../../src/tools/layer.ts"
import { callerOf, rootOf } from "./conversation.ts"
import type { HostContext, SandboxPolicy, Session } from "./host.ts"
import { hostFiles } from "./hostFiles.ts"
import { isPatched, isStockLocal } from "./localReads.ts"
import { standingPolicy } from "./sandbox.ts"
import { warn } from "./warn.ts"

export type CallServices = Services | Files | Caller

export interface CallOptions {
  /** Interrupts the effect. */
  readonly signal?: AbortSignal | undefined
  readonly caller?: CallerInfo
  readonly files?: FilesService
}

export interface Plugin {
  readonly ctx: HostContext
  readonly settings: SettingValues
  /** Rejects with the effect's own error. */
  readonly run: <A, E>(effect: Effect.Effect<A, E, Services>, signal?: AbortSignal) => Promise<A>
  /** The same, with the session's `Caller`, and `Files` in its workspace under its sandbox policy. */
  readonly runFor: <A, E>(
    session: Session,
    effect: Effect.Effect<A, E, CallServices>,
    options?: CallOptions,
  ) => Promise<A>
  /** `granted` replaces the session's policy. `signal` stops a call that has written nothing yet. */
  readonly filesFor: (session: Session, signal?: AbortSignal, granted?: SandboxPolicy) => FilesService
}

/** Effect logs to stdout by default, where headless DSH prints its answer. */
const logger = Logger.layer([Logger.make(({ message }) => warn([message].flat().join(" ")))])

export const startPlugin = async (ctx: HostContext): Promise<Plugin> => {
  const runtime = ManagedRuntime.make(Layer.provideMerge(layer({ home: homeUnderDsh() }), logger))
  ctx.effect(() => () => runtime.dispose())
  const { values: settings, problems } = await runtime.runPromise(Effect.service(Settings))
  problems.forEach(warn)

  const run: Plugin["run"] = (effect, signal) => runtime.runPromise(effect, { signal })

  // Each `ctx.fs` builds a new proxy. DSH starts the plugin again if the service is replaced.
  const { fs } = ctx
  const stock = await isStockLocal(fs).catch(() => false)

  const filesFor: Plugin["filesFor"] = (session, signal, granted) => {
    const policy = (): SandboxPolicy | undefined => (granted ??= standingPolicy(ctx, session))
    return hostFiles({ fs, local: stock && !isPatched(fs), root: rootOf(session), policy, signal })
  }

  const runFor: Plugin["runFor"] = (session, effect, { signal, caller, files } = {}) =>
    run(
      effect.pipe(
        Effect.provideService(Caller, caller ?? callerOf(session)),
        Effect.provideService(Files, files ?? filesFor(session, signal)),
      ),
      signal,
    )

  return { ctx, settings, run, runFor, filesFor }
}
