/**
 * The host's end of the parser's process. The process starts on first use and again after a crash or a hang, which
 * cost only the request that caused them. It keeps the host alive only while somebody waits for an answer.
 */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { LRUCache } from "lru-cache"
import { type ChildProcess, fork } from "node:child_process"
import { dirname } from "node:path"
import { describeCause } from "../../ports/Refusal.ts"
import { sharedTextEnds } from "../../text/sharedEnds.ts"
import type { Reply, Request, Splice } from "../../syntax/protocol.ts"
import { type Answers, type Job, MAX_CHARS, Parser, type Question } from "../../ports/Parser.ts"

/** The build puts `parser.mjs` beside every bundle. */
const PROGRAM = new URL(import.meta.url.endsWith(".ts") ? "../../syntax/parser.ts" : "./parser.mjs", import.meta.url)

const KEPT_FILES = 12
const START_MS = 5000
/** Enough that the process never waits for its next job, and few enough that an abort still spares it most. */
const IN_FLIGHT = 8

/** About ten times what ordinary code takes. */
const timeAllowed = (text: string): number => 3000 + Math.ceil(text.length / 300)

const spliceBetween = (before: string, after: string): Splice => {
  const [head, tail] = sharedTextEnds(before, after)
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) }
}

interface Pending {
  readonly job: Job<Question>
  readonly signal: AbortSignal
  readonly settle: (answer: Reply["answer"]) => void
}

export class ParserProcess {
  #child: ChildProcess | undefined
  #closed = false
  /** Oldest first. The process has the first `#sent` of them, and answers in order. */
  readonly #pending: Array<Pending> = []
  #sent = 0
  #watchdog: NodeJS.Timeout | undefined
  readonly #forget: Array<string> = []
  /** The texts whose trees the process keeps, so that only a change has to be sent and parsed. */
  readonly #kept = new LRUCache<string, string>({
    max: KEPT_FILES,
    maxSize: MAX_CHARS + 1,
    sizeCalculation: (text) => text.length + 1,
    dispose: (_text, path, reason) => reason === "evict" && this.#forget.push(path),
  })

  /** Why no process could be used, if none has ever answered. */
  problem: string | undefined
  #hasAnswered = false

  /** Never rejects. A job that has started runs on after an abort, so that its tree is there for the next one. */
  ask<Q extends Question>(job: Job<Q>, signal: AbortSignal): Promise<Answers[Q] | undefined> {
    // The process and its watchdog hold nothing open, so each caller does for as long as it waits.
    const waiting = setInterval(() => {}, 60_000)
    const release = (): void => clearInterval(waiting)
    signal.addEventListener("abort", release)
    return new Promise<Reply["answer"]>((settle) => {
      this.#pending.push({ job, signal, settle })
      this.#feed()
    }).finally(release) as Promise<Answers[Q] | undefined>
  }

  close(): void {
    this.#closed = true
    this.#restart()
  }

  #feed(): void {
    for (let next; this.#sent < IN_FLIGHT && (next = this.#pending[this.#sent]);) {
      if (!next.signal.aborted && !this.#closed && this.#send(next.job)) this.#sent++
      else this.#pending.splice(this.#sent, 1)[0]!.settle(undefined)
    }
    const [oldest] = this.#pending
    if (!oldest) return
    this.#watchdog ??= setTimeout(() => this.#failOldest(), timeAllowed(oldest.job.text) + START_MS).unref()
  }

  /** False if no process could be started. */
  #send(job: Job<Question>): boolean {
    try {
      this.#child ??= this.#start()
    } catch (cause) {
      this.#failed(describeCause(cause))
      return false
    }
    if (!this.#child.connected) return false
    this.#child.send(this.#requestFor(job))
    return true
  }

  #failed(problem: string): void {
    if (!this.#hasAnswered) this.problem = problem
  }

  #requestFor(job: Job<Question>): Request {
    const { question, path, text } = job
    const timeoutMs = timeAllowed(text)
    if ("format" in job) return { format: job.format, path, text, timeoutMs }
    const keeps = question !== "overview"
    const before = keeps ? this.#kept.get(path) : undefined
    if (keeps) this.#kept.set(path, text)
    const source = before === undefined ? text : spliceBetween(before, text)
    return { question, grammar: job.grammar, path, source, forget: this.#forget.splice(0), timeoutMs }
  }

  #answered({ answer, needsRestart }: Reply): void {
    this.#hasAnswered = true
    this.problem = undefined
    clearTimeout(this.#watchdog)
    this.#watchdog = undefined
    this.#pending.shift()?.settle(answer)
    this.#sent--
    if (needsRestart) this.#restart()
    else this.#feed()
  }

  #failOldest(): void {
    if (this.#sent > 0) this.#pending.shift()?.settle(undefined)
    this.#restart()
  }

  #start(): ChildProcess {
    const child = fork(PROGRAM, {
      // V8's optimising compiler can take gigabytes over a grammar's lexer, and has aborted Node for it.
      execArgv: ["--liftoff-only"],
      // Where the host is built on Electron or Bun, these make its program run a script instead of starting the host.
      env: { ...process.env, NODE_OPTIONS: "", ELECTRON_RUN_AS_NODE: "1", BUN_BE_BUN: "1" },
      // On Windows a process's working folder cannot be removed, so it must not be the user's.
      cwd: dirname(process.execPath),
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      serialization: "advanced",
    })
    const ended = (cause: Error | number | null): void => {
      if (this.#child !== child) return
      this.#failed(cause instanceof Error ? cause.message : `it ended with ${cause ?? child.signalCode}`)
      this.#failOldest()
    }
    child.on("error", ended).on("exit", ended)
    child.on("message", (reply: Reply) => this.#child === child && this.#answered(reply))
    child.unref()
    // Bun's channel has no `unref`.
    child.channel?.unref?.()
    return child
  }

  /** Ends the process. The jobs that it had not answered go to a new one. */
  #restart(): void {
    this.#child?.kill("SIGKILL")
    clearTimeout(this.#watchdog)
    this.#child = this.#watchdog = undefined
    this.#kept.clear()
    this.#forget.length = this.#sent = 0
    this.#feed()
  }
}

/** It writes nothing to disk, so it also serves where everything else is in memory. */
export const layer: Layer.Layer<Parser> = Layer.effect(
  Parser,
  Effect.gen(function* () {
    const parser = new ParserProcess()
    yield* Effect.addFinalizer(() => Effect.sync(() => parser.close()))
    let hasWarned = false
    const warnOnce = Effect.suspend(() => {
      if (hasWarned || parser.problem === undefined) return Effect.void
      hasWarned = true
      return Effect.logError(
        `Belay's parser did not start, so there are no syntax checks or outlines: ${parser.problem}`,
      )
    })
    return Parser.of({
      ask: (job) =>
        Effect.tap(
          Effect.promise((signal) => parser.ask(job, signal)),
          warnOnce,
        ),
    })
  }),
)
