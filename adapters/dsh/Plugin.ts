/** The running plugin: one Effect runtime for every workspace and agent, and the ways into it. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { Caller, type CallerInfo } from "../../src/ports/Caller.ts"
import { Files, type FilesService } from "../../src/ports/Files.ts"
import { homeUnderDsh } from "../../src/platform/node/locations.ts"
import { Settings } from "../../src/settings/Settings.ts"
import type { SettingValues } from "../../src/settings/settingValues.ts"
import { layer, type Services } from "../../src/layers/index.ts"
import { untraced } from "../../src/layers/untraced.ts"
import { callerOf, rootOf } from "./conversation.ts"
import { type Agent, announceWrite, type Execution, extraWrites, type HostContext } from "./host/index.ts"
import { type SandboxPolicy, type SessionLog, workingFolder } from "./host/index.ts"
import { hostFiles, type HostFilesOptions } from "./files/hostFiles.ts"
import { isPatched, isStockLocal } from "./files/localReads.ts"
import { policyOf, standingPolicy } from "./sandbox.ts"
import { type StandDowns, warn } from "./standDowns.ts"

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
  readonly standDowns: StandDowns
  /** Rejects with the effect's own error. */
  readonly run: <A, E>(effect: Effect.Effect<A, E, Services>, signal?: AbortSignal) => Promise<A>
  /** The same, with the session's `Caller`, and `Files` for reading in the folder that it was opened in. */
  readonly runFor: <A, E>(
    session: SessionLog,
    effect: Effect.Effect<A, E, CallServices>,
    options?: CallOptions,
  ) => Promise<A>
  /** `Files` for one call: in the agent's working folder, under its sandbox policy or the one that it was `granted`. */
  readonly filesFor: (exec: Execution, agent: Agent, granted?: SandboxPolicy) => Promise<FilesService>
  /** `Files` in any folder, under the session's sandbox policy, for work that no tool does. */
  readonly filesIn: (folder: string, session: SessionLog) => FilesService
  /** `finish` is waited for when the plugin is unloaded, while the runtime still works. */
  readonly beforeStop: (finish: () => Promise<unknown>) => void
}

/** Effect logs to stdout by default, where headless DSH prints its answer. */
const logger = Logger.layer([Logger.make(({ message }) => warn([message].flat().join(" ")))])

export const startPlugin = async (ctx: HostContext, standDowns: StandDowns): Promise<Plugin> => {
  const runtime = ManagedRuntime.make(Layer.provideMerge(layer({ home: homeUnderDsh() }), [logger, untraced]))
  const finishers: Array<() => Promise<unknown>> = []
  ctx.effect(() => () => Promise.allSettled(finishers.map((finish) => finish())).then(() => runtime.dispose()))
  const { values: settings, problems } = await runtime.runPromise(Effect.service(Settings))
  problems.forEach(warn)

  const run: Plugin["run"] = (effect, signal) => runtime.runPromise(effect, { signal })

  // Each `ctx.fs` builds a new proxy. DSH starts the plugin again if the service is replaced.
  const { fs } = ctx
  const stock = await isStockLocal(fs).catch(() => false)

  const extras = extraWrites(fs)
  const filesAt = (options: Omit<HostFilesOptions, "fs" | "extras" | "local">): FilesService =>
    hostFiles({ fs, extras, local: stock && !isPatched(fs), ...options })

  const filesFor: Plugin["filesFor"] = async (exec, agent, granted) =>
    filesAt({
      root: (await workingFolder(ctx, agent)) ?? rootOf(agent.session),
      policy: () => (granted ??= standingPolicy(ctx, agent.session)),
      signal: exec.signal,
      beforeWrite: (target) => announceWrite(ctx, exec, target),
    })

  const filesIn: Plugin["filesIn"] = (root, session) => {
    let policy: SandboxPolicy | undefined
    return filesAt({ root, policy: () => (policy ??= policyOf(ctx, session)), signal: undefined })
  }

  const runFor: Plugin["runFor"] = async (session, effect, { signal, caller, files } = {}) => {
    const root = rootOf(session)
    const policy = (): SandboxPolicy => ({ mode: "read-only", workspaceRoot: root })
    return run(
      effect.pipe(
        Effect.provideService(Caller, caller ?? (await callerOf(ctx, session))),
        Effect.provideService(Files, files ?? filesAt({ root, policy, signal })),
      ),
      signal,
    )
  }

  return { ctx, settings, standDowns, run, runFor, filesFor, filesIn, beforeStop: (job) => void finishers.push(job) }
}
