/** What the parts of the stress run share. */
import { spawn } from "node:child_process"
import { hash } from "node:crypto"
import { once } from "node:events"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { fileURLToPath } from "node:url"

export interface Options {
  readonly seed: number
  /** 1 is the full size. */
  readonly scale: number
}

/** One row of the table. */
export interface Finding {
  readonly check: string
  readonly measured: string
  readonly breaches: ReadonlyArray<string>
  readonly skipped?: boolean
}

export type Part = (options: Options) => Promise<Array<Finding>>

export interface Place {
  readonly root: string
  readonly home: string
}

const CHILD = fileURLToPath(new URL("child.ts", import.meta.url))
/** A process that is still going after this long has hung. */
const CHILD_LIMIT_MS = 60 * 60_000
const KEPT_ERROR_CHARS = 4000

/** Well formed, for an edit that only has to be refused. */
export const UNSHOWN_ANCHOR = "zz9"

export const scaled = (full: number, { scale }: Options, least = 1): number => Math.max(least, Math.round(full * scale))

export const count = (number: number): string => number.toLocaleString("en-US")

export const sum = (numbers: ReadonlyArray<number>): number => numbers.reduce((total, number) => total + number, 0)

export const times = <A>(length: number, make: (index: number) => A): Array<A> =>
  Array.from({ length }, (_, index) => make(index))

/** Gives whole numbers below a bound, the same ones for the same seed. */
export const dice = (seed: number) => {
  let rolls = 0
  return (bound: number): number => hash("sha1", `${seed} ${rolls++}`, "buffer").readUInt32LE() % bound
}

/** A finding from a check that gives what it measured, or throws at a breach. */
export const finding = async (check: string, run: () => Promise<string>): Promise<Finding> => {
  try {
    const measured = await run()
    return { check, measured, breaches: [], skipped: measured.startsWith("skipped") }
  } catch (cause) {
    return { check, measured: "stopped at a breach", breaches: [(cause as Error).stack ?? String(cause)] }
  }
}

export const putFiles = (root: string, files: Record<string, string>): void => {
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(root, name), content)
}

/** Runs `use` on a scratch workspace with these files, and a home beside it. */
export const inScratch = async <A>(files: Record<string, string>, use: (place: Place) => Promise<A>): Promise<A> => {
  const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "belay-stress-")))
  const place = { root: join(base, "workspace"), home: join(base, "home") }
  for (const folder of [place.root, place.home]) fs.mkdirSync(folder)
  putFiles(place.root, files)
  try {
    return await use(place)
  } finally {
    fs.rmSync(base, { recursive: true, force: true })
  }
}

export const contentsOf = (root: string): Record<string, string> =>
  Object.fromEntries(fs.readdirSync(root).map((name) => [name, fs.readFileSync(join(root, name), "utf8")]))

/** Tells the parent process, before anything else can happen. */
export const tell = (message: unknown): void => void fs.writeSync(1, `${JSON.stringify(message)}\n`)

interface Limits {
  /** A command that is run first, in the same process. */
  readonly shell?: string
  readonly uid?: number | undefined
}

/** Runs an exported function of `module` in a process of its own. */
export const start = (module: string, job: string, argument: unknown, { shell, uid }: Limits = {}) => {
  const node = [
    process.execPath,
    "--disable-warning=ExperimentalWarning",
    "--expose-gc",
    "--max-semi-space-size=32",
    CHILD,
  ]
  const [command, ...args] = [...(shell ? ["sh", "-c", `${shell} && exec "$@"`, "sh"] : []), ...node]
  const child = spawn(command!, [...args, module, job, JSON.stringify(argument)], { uid, timeout: CHILD_LIMIT_MS })
  let errors = ""
  child.stderr.on("data", (chunk) => (errors = (errors + chunk).slice(-KEPT_ERROR_CHARS)))
  const closed = once(child, "close")
  const messages = async function* () {
    for await (const line of createInterface({ input: child.stdout })) yield JSON.parse(line)
    const [code] = await closed
    if (code !== 0 && !child.killed) throw new Error(`${job} ended with code ${code}:\n${errors}`)
  }
  return { messages: messages(), kill: () => child.kill("SIGKILL") }
}

/** What the function returns. */
export const inChild = async (module: string, job: string, argument: unknown, limits?: Limits) => {
  const messages = await Array.fromAsync(start(module, job, argument, limits).messages)
  if (messages.length === 0) throw new Error(`${job} hung, and was stopped`)
  return messages.at(-1)
}
