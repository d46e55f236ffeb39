/**
 * The host's end of the parser's process. The process starts on first use and again after a crash or a hang, which
 * cost only the request that caused them. It keeps the host alive only while somebody waits for an answer.
 */
import { LRUCache } from "lru-cache"
import { type ChildProcess, fork } from "node:child_process"
import { dirname } from "node:path"
import type { Grammar } from "./grammars.ts"
import { type Answers, type Question, type Reply, type Request, spliceBetween } from "./protocol.ts"

/** The build puts `parser.mjs` beside every bundle. */
const PROGRAM = new URL(import.meta.url.endsWith(".ts") ? "./parser.ts" : "./parser.mjs", import.meta.url)

const KEPT_FILES = 12
export const MAX_CHARS = 8 * 1024 * 1024
const START_MS = 5000

/** About ten times what ordinary code takes. */
const timeAllowed = (text: string): number => 3000 + Math.ceil(text.length / 300)

export interface Job<Q extends Question> {
  readonly question: Q
  readonly grammar: Grammar
  readonly path: string
  readonly text: string
}

export class ParserProcess {
  #child: ChildProcess | undefined
  #closed = false
  #queue: Promise<unknown> = Promise.resolve()
  #jobs = 0
  #settle: ((reply: Reply | undefined) => void) | undefined
  readonly #forget: Array<string> = []
  /** The texts whose trees the process keeps, so that only a change has to be sent and parsed. */
  readonly #kept = new LRUCache<string, string>({
    max: KEPT_FILES,
    maxSize: MAX_CHARS + 1,
    sizeCalculation: (text) => text.length + 1,
    dispose: (_text, path, reason) => reason === "evict" && this.#forget.push(path),
  })

  /** Never rejects. A job that has started runs on after an abort, so that its tree is there for the next one. */
  ask<Q extends Question>(job: Job<Q>, signal: AbortSignal): Promise<Answers[Q] | undefined> {
    // The process and its watchdog hold nothing open, so each caller does for as long as it waits.
    const waiting = setInterval(() => {}, 60_000)
    const release = (): void => clearInterval(waiting)
    signal.addEventListener("abort", release)
    const run = async (): Promise<Reply["answer"]> => (signal.aborted || this.#closed ? undefined : this.#exchange(job))
    // With nothing ahead of it, the job leaves before the caller's own next step, and the two overlap.
    const answer = (this.#jobs++ === 0 ? run() : this.#queue.then(run))
      .catch(() => this.#stop())
      .finally(() => {
        this.#jobs--
        release()
      })
    this.#queue = answer
    return answer as Promise<Answers[Q] | undefined>
  }

  close(): void {
    this.#closed = true
    this.#stop()
  }

  #exchange({ question, grammar, path, text }: Job<Question>): Promise<Reply["answer"]> {
    const child = (this.#child ??= this.#start())
    const keeps = question !== "overview"
    const before = keeps ? this.#kept.get(path) : undefined
    if (keeps) this.#kept.set(path, text)
    const source = before === undefined ? text : spliceBetween(before, text)
    const timeoutMs = timeAllowed(text)
    return new Promise((resolve) => {
      const watchdog = setTimeout(() => this.#stop(), timeoutMs + START_MS).unref()
      this.#settle = (reply) => {
        this.#settle = undefined
        clearTimeout(watchdog)
        if (reply?.spent) this.#stop()
        resolve(reply?.answer)
      }
      child.send({ question, grammar, path, source, forget: this.#forget.splice(0), timeoutMs } satisfies Request)
    })
  }

  #start(): ChildProcess {
    const child = fork(PROGRAM, {
      // V8's optimising compiler can take gigabytes over a grammar's lexer, and has aborted Node for it.
      execArgv: ["--liftoff-only"],
      env: { ...process.env, NODE_OPTIONS: "", ELECTRON_RUN_AS_NODE: "1" },
      // On Windows a process's working folder cannot be removed, so it must not be the user's.
      cwd: dirname(process.execPath),
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      serialization: "advanced",
    })
    const ended = (): void => {
      if (this.#child === child) this.#stop()
    }
    child.on("error", ended).on("exit", ended)
    child.on("message", (reply: Reply) => this.#child === child && this.#settle?.(reply))
    child.unref()
    child.channel?.unref()
    return child
  }

  #stop(): undefined {
    this.#child?.kill("SIGKILL")
    this.#child = undefined
    this.#kept.clear()
    this.#forget.length = 0
    this.#settle?.(undefined)
  }
}
